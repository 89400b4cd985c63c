import type { Reference } from '../analysis/claims/references.js';
import type { ReferenceIndex } from '../analysis/reference-index.js';
import type { Block } from '../markdown/blocks.js';
import { findCodeSpans } from '../markdown/inline.js';
import { splitSentences } from '../markdown/sentences.js';
import { LEAD_IN } from '../markdown/units.js';
import { type Entry, getEntryHeadings } from '../model/entry.js';
import { isIgnoredByEntry } from '../model/ignore.js';
import { isProhibition } from '../model/prohibition.js';
import { deduplicate } from '../util/collections.js';
import { compareText, isBlank, formatPartialList } from '../util/text.js';
import { isOrder, OBLIGATION } from '../store/render/pointers/vocabulary.js';

// Text is dead if git shows that everything it names was removed, and it has no other subject.

export const isRemoved = ({ pathHistory }: Reference): boolean => pathHistory?.isRemoved === true;

/** "`a.ts`, `b.ts` were removed in abc1234 on 2026-11-02" */
export function describeRemoval(references: readonly Reference[]): string {
  const names = deduplicate(references.map(({ text }) => `\`${text}\``));
  const last = references
    .flatMap(({ pathHistory }) => pathHistory ?? [])
    .sort((a, b) => compareText(b.day ?? '', a.day ?? ''))[0];
  const when = last?.commit ? ` in ${last.commit.slice(0, 7)} on ${last.day ?? ''}` : '';
  return `${formatPartialList(names)} ${names.length > 1 ? 'were' : 'was'} removed${when}`;
}

/** A name after these words is only a cross-reference: "Sign your commits (see `docs/old.md`)" is a live rule. */
const CROSS_REFERENCE_PREFIX =
  /(\b(see|e\.g\.|like|such as|for example|as in)|[(（]|[详参]见|例如)[^`]{0,20}[`[]?[^`]{0,40}$/i;
/** The text before the subject of an item: punctuation and a bold label. */
const ITEM_PREFIX = /^[^\p{L}\p{N}]*([^*`]{1,40}\*\*\W*)?$/u;
/** The start of a second clause. */
const CLAUSE_SEPARATOR = /[,;，；]|\b(?:and|but|or|so|then|unlike|instead|rather)\b|[并且和及后]/i;
/** A heading about migrating from something is about its replacement. */
const MIGRATION_HEADING = /\b(?:from|to|vs|after|without|instead|replac\w+|migrat\w+)\b|迁移|替[代换]/i;
/** "The fax sender lives in `src/fax.ts`" is too short to contain a rule that outlives the file. */
const MAX_WORDS_AROUND = 5;
const MAX_LABEL_WORDS = 3;

const countWords = (text: string): number => text.match(/\p{sc=Han}{1,2}|\p{L}+/gu)?.length ?? 0;

/** A short heading or lead-in only names a topic. A longer one may be the rule itself. */
const isSubstantiveLabel = (label: string): boolean => countWords(label) > MAX_LABEL_WORDS;

const stripReferences = (text: string, references: readonly Reference[]): string =>
  references.reduce((rest, { text: name }) => rest.replaceAll(name, ''), text);

/** Whether a clause of `text` is a directive that names none of `references`, and so may apply without them. */
export const hasIndependentDirective = (text: string, references: readonly Reference[]): boolean =>
  text.split(CLAUSE_SEPARATOR).some((clause) => isOrder(clause) && stripReferences(clause, references) === clause);

/** Whether `text` is only about `references`: it starts with one, or has almost no other words. */
export function isOnlyAboutRemoved(text: string, references: readonly Reference[]): boolean {
  if (references.length === 0 || !references.every(isRemoved) || isProhibition(text)) return false;
  const listPrefixes = (part: string) =>
    references.flatMap((each) => (part.includes(each.text) ? part.slice(0, part.indexOf(each.text)) : []));
  const sentences = splitSentences(text, { atSemicolons: true }).filter((sentence) => /\p{L}/u.test(sentence));
  if (sentences.length === 1 && listPrefixes(text).some((before) => ITEM_PREFIX.test(before)))
    return !hasIndependentDirective(text, references) && !OBLIGATION.test(text);
  const namesMore = findCodeSpans(text).some((span) => !references.some((each) => span.text.includes(each.text)));
  const dependsOnReference = (sentence: string) => {
    const rest = stripReferences(sentence, references);
    const isBare = countWords(rest) <= MAX_WORDS_AROUND && !CLAUSE_SEPARATOR.test(rest);
    return isBare && listPrefixes(sentence).some((before) => !CROSS_REFERENCE_PREFIX.test(before));
  };
  return !namesMore && sentences.every(dependsOnReference);
}

/** A heading such as "Electron app (`apps/electron/`)" is dead with its directory, unless its text names a live file. */
export function findDeadHeadingReferences(
  heading: string,
  inHeading: readonly Reference[],
  inText: readonly Reference[],
): Reference[] | undefined {
  const isLiveFile = ({ kind, state, pathHistory }: Reference) =>
    pathHistory?.movedTo !== undefined || (state === 'alive' && ['path', 'glob', 'link'].includes(kind));
  const isNamedFor = inHeading.length > 0 && !MIGRATION_HEADING.test(stripReferences(heading, inHeading));
  return isNamedFor && inHeading.every(isRemoved) && !inText.some(isLiveFile) ? [...inHeading] : undefined;
}

/** Returns the evidence if `entry` is only about things that were removed. */
export function describeDeadEntry(entry: Entry, referenceIndex: ReferenceIndex): string | undefined {
  if (referenceIndex.store.config.rules['stale-reference'] === 'off') return undefined;
  const references = referenceIndex.getEntryReferences(entry);
  const [scopes, named] = [
    references.filter(({ kind }) => kind === 'scope'),
    references.filter(({ kind }) => kind !== 'scope'),
  ];
  const inHeading = getEntryHeadings(entry).map((heading) =>
    findDeadHeadingReferences(heading, referenceIndex.getHeadingReferences(entry, heading), named),
  );
  const isDead = ({ kind, text, line }: Block) =>
    (kind === 'code' ? text.split('\n') : [text]).every((part, index) => {
      const isLabel = kind === 'heading' || kind === 'header-row' || LEAD_IN.test(part) || part.startsWith('#');
      const lastLine = line + index + part.split('\n').length - 1;
      const own = named.filter((each) => each.line >= line + index && each.line <= lastLine);
      return (
        isBlank(part) || (isLabel && own.length === 0 && !isSubstantiveLabel(part)) || isOnlyAboutRemoved(part, own)
      );
    });
  const isAllDead =
    named.length > 0 &&
    !isSubstantiveLabel(entry.title ?? '') &&
    referenceIndex.getInstruction(entry).passage.blocks.every(isDead);
  const removedReferences =
    (scopes.length > 0 && scopes.every(isRemoved) ? scopes : undefined) ??
    inHeading.find(Boolean) ??
    (isAllDead ? named : undefined);
  const isAccepted = removedReferences?.some(({ text }) => isIgnoredByEntry(entry, 'stale-reference', [text]));
  return removedReferences && !isAccepted
    ? `${removedReferences === scopes ? 'its scope ' : ''}${describeRemoval(removedReferences)}`
    : undefined;
}
