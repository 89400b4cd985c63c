// Extracts what a segment is about: its subheadings, and the path and command that dominate it.
import { findCodeSpans } from '../../../markdown/inline.js';
import { splitIntoRuleUnits } from '../../../model/red-lines.js';
import { deduplicate, groupBy } from '../../../util/collections.js';
import { stripHeadingDecoration } from '../index-lines.js';
import { hasOnlyFiller } from './kinds.js';
import type { OutlineSection, Segment } from './segments.js';
import { isOrder, OTHER_PROHIBITION } from './vocabulary.js';

export const SHELL = /^(|bash|sh|shell|zsh|console|fish|powershell)$/;
const PATH =
  /^(?!.*(\.\.|\/\/|^\/|\bx{3}|example|foo|your|my[-_]))[\w.@-]+(\/[\w.@-]*)+$|^[\w-]+\.(md|json|ya?ml|toml|sh)$/i;
const IDENTIFIER = /^(?=.*(?:[a-z][A-Z]|_|\(\)))[A-Za-z][\w.:]{3,40}(\(\))?$/;
const COMMAND =
  /^(?:(?:npm|pnpm|yarn|bun|mise|uv|poetry|pixi) (?:run )?|(?:make|just|task|rake|cargo|mix|gh|docker|kubectl|terraform) )[a-z][\w:-]*/;
/** Nearly every task runs these, so they do not tell when a topic applies. */
const ROUTINE_COMMAND =
  / (test|lint|build|fmt|format|check|typecheck|install|i|ci|add|run|exec|dev|start|python3?|pytest)$/;
const BOLD_LABEL = /^(?:[-*+] |\d+\. )?[^\p{L}*`]*\*\*([^*]{3,60}?)[:：]?\*\*/u;
const EMPTY_LABEL =
  /^(notes?|examples?|important|critical|warning|tips?|why|good|bad|correct|wrong|incorrect|do|don['’]t|always|never|purpose|problem|solution|symptoms?|cause|fix|location|see also|rationale|rules?|benefits?|before|after|(step|phase) \d+)$/i;

/** Shortens a heading or label for use in a sentence: "2. CLI (`apps/cli/`) - setup" gives "CLI". */
export function toSubject(heading: string): string {
  const text = stripHeadingDecoration(heading).replace(/^(?:[A-Z]{4,}[A-Z #\d]*|(?:Step|Phase) \d+)[:：] */, '');
  const short = text.replace(/(?<=\S\s?)\s*((?<=[\s\P{ASCII}])\(|（| [-–—] ).*/u, '');
  const balanced = short.split('`').length % 2 === 1 ? short : text;
  return balanced
    .replace(/…|\.{3}|<[^<>]*>(?![^`]*`)|[[\]](?![^`]*`)/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[\s.:：!?。]+$/, '');
}

export const isInformative = (subject: string): boolean => !hasOnlyFiller(subject) && !EMPTY_LABEL.test(subject);

/** Splits `sections` into subtrees: each outermost section with its subsections. */
export function splitSubtrees(sections: readonly OutlineSection[]): Segment<OutlineSection>[] {
  const subtrees: Segment<OutlineSection>[] = [];
  for (const section of sections) {
    const last = subtrees.at(-1);
    if (last && section.headings.length > last[0].headings.length) last.push(section);
    else subtrees.push([section]);
  }
  return subtrees;
}

/** Returns the titles of the outermost of `sections`. An uninformative one is replaced by those of its subsections. */
export const listTitles = (sections: readonly OutlineSection[]): string[] =>
  deduplicate(
    splitSubtrees(sections).flatMap(([{ headings }, ...subsections]) => {
      const title = toSubject(headings.at(-1) ?? '');
      return isInformative(title) ? title : listTitles(subsections);
    }),
  );

/** Returns the bold labels that open the paragraphs and top-level items of `segment`. */
export const listLabels = (segment: Segment<OutlineSection>): string[] =>
  deduplicate(
    segment
      .flatMap(({ body }) => splitIntoRuleUnits(body).flatMap(({ prose }) => prose))
      .map((line) => toSubject(BOLD_LABEL.exec(line)?.[1] ?? ''))
      .filter(
        (label) =>
          isInformative(label) && label.split(' ').length <= 5 && !isOrder(label) && !OTHER_PROHIBITION.test(label),
      ),
  );

/** Returns the identifiers and paths that the prose of `segment` has in code spans, the most frequent first. */
export function listIdentifiers(segment: Segment<OutlineSection>, exists: (path: string) => boolean): string[] {
  const names = listCodeSpans(segment).filter((text) => (PATH.test(text) ? exists(text) : IDENTIFIER.test(text)));
  return [...groupBy(names, (name) => name).values()]
    .sort((a, b) => b.length - a.length)
    .map(([name]) => `\`${name}\``);
}

export function listCommands(body: readonly string[]): string[] {
  return splitIntoRuleUnits(body).flatMap(({ prose, rows, code }) => [
    ...code.flatMap(({ language, text }) => (SHELL.test(language) ? text.trim().replace(/^\$ | #.*/g, '') : [])),
    ...[...prose, ...rows].flatMap((line) => findCodeSpans(line).map(({ text }) => text)),
  ]);
}

/** Returns the value that makes up at least half of `values`, and occurs twice unless it is the only one. */
function findDominant(values: readonly string[]): string | undefined {
  const [top = []] = [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length);
  return top.length * 2 >= values.length && (top.length > 1 || values.length === 1) ? top[0] : undefined;
}

const listCodeSpans = (segment: readonly OutlineSection[]): string[] =>
  segment
    .flatMap(({ headings, body }) => [
      ...headings.slice(-1),
      ...splitIntoRuleUnits(body).flatMap(({ prose, rows }) => [...prose, ...rows]),
    ])
    .flatMap((line) => findCodeSpans(line).map(({ text }) => text));

/** Returns the paths in the code spans of `segment`, its headings included. */
export const listPaths = (segment: readonly OutlineSection[]): string[] =>
  listCodeSpans(segment).filter((text) => PATH.test(text));

/** Returns the path in the first heading of `segment`, or else the one that its text is mostly about. */
export function findMainPath(segment: Segment<OutlineSection>, exists: (path: string) => boolean): string | undefined {
  const [inHeading] = listPaths([{ headings: segment[0].headings, body: [] }]).filter(exists);
  const paths = listPaths(segment).filter(exists);
  return inHeading ?? (paths.length > 1 ? findDominant(paths) : undefined);
}

export function findMainCommand(segment: Segment<OutlineSection>): string | undefined {
  const commands = segment.flatMap(({ body }) => listCommands(body)).flatMap((line) => COMMAND.exec(line)?.[0] ?? []);
  const command = findDominant(commands);
  return command === undefined || ROUTINE_COMMAND.test(command) ? undefined : command;
}
