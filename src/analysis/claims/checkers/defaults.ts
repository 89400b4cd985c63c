import { createMatcher } from '../../../repository/code-search.js';
import { isSamplePath, isSourceFile, isTestPath } from '../../../repository/file-kinds.js';
import { addToGroup, deduplicate } from '../../../util/collections.js';
import { zip } from '../../../util/sequences.js';
import { escapeRegExp } from '../../../util/text.js';
import { type CheckerFactory, type Claim, type ClaimContext, FAILS, UNKNOWN } from '../claim.js';
import { listNames } from '../extract/names.js';
import { findCell, findEnclosingInline, getTextAfter, type InstructionLine, listCodeSpans } from '../text/lines.js';
import { isExample, isInstructedValue, mayDescribeHistory } from '../text/wording.js';
import { diagnoseValue } from './value-diagnosis.js';

/** A value beside its variable: "`PORT` (default: 3000)", "`MAX_RETRIES = 5`", or a table's default column. */
interface DefaultMention extends Claim {
  name: string;
  isCalledDefault: boolean;
}

interface DefaultClaim extends DefaultMention {
  /** The current lines of source that contain the variable. */
  uses: { code: string; path: string }[];
  assignments: { value: string; path: string }[];
}

const VALUE = /(?<value>\d+(?:[._,]\d+)*(?![\w.]\w)|true\b|false\b|(?<=[`"'])[\w.:/-]+(?=[`"']))/i.source;
const AFTER_DEFAULT = new RegExp(
  `(?:\\bdefault(?:s to| is| value)?|默认值?为?|デフォルト)[\\s:：=*\`"']{0,6}${VALUE}`,
  'di',
);
const ASSIGNED = new RegExp(`^\`?(?: = | ?[(（])[\`"']{0,2}${VALUE}[\`"']{0,2}(?:[)）]|(?<=\`)|;?$)`, 'di');
/** The value must end its sentence: "`DEPTH` is 0 in tests" states no default. */
const STATED = new RegExp(`^\`(?: is| is set to| =) [\`"']{0,2}${VALUE}[\`"']{0,2}(?:\\.?$|\\. | ?\\()`, 'di');
const WHOLE_CELL = new RegExp(`^[\`"']{0,2}${VALUE}[\`"']{0,2}$`, 'di');
const LITERAL = /(?:(?<plain>\d[\d_]*(?:\.\d+)?|true|false)|["'](?<quoted>[\w.:/-]+)["'])(?=\s*(?:[,;)}\]]|$))/i.source;
/** Prose says "30" seconds for 30000 milliseconds, and "80" per cent for 0.8. */
const UNIT_FACTORS = [1, 1000, 60, 60_000, 3600, 86_400, 1024, 1024 ** 2, 0.01];

const parseNumber = (text: string): number => Number(text.replace(/[_,]/g, ''));

const isSameValue = (value: string, stated: string, factors = [1]): boolean =>
  value.toLowerCase() === stated.toLowerCase() ||
  factors.some((factor) => parseNumber(stated) * factor === parseNumber(value));

/** Checks the stated values of constants and the defaults of settings against the source. */
export const createDefaultChecker: CheckerFactory<DefaultClaim> = (context) => ({
  extract() {
    const mentions = context.listOwnLines().flatMap(extractFromLine);
    const base = mentions.length > 0 ? context.getBase() : undefined;
    // A review reads the other files only for a variable that a changed file assigns.
    return findAssignments(
      context,
      base ? findAssignments(context, mentions, (path) => base.differences.has(path)) : mentions,
    );
  },
  resolve: (claims, index) =>
    claims.map(({ name, span, assignments, paths = [] }) => {
      if (index === context.repository)
        return assignments.some(({ value }) => isSameValue(value, span.text, UNIT_FACTORS)) ? UNKNOWN : FAILS;
      const findUses = createMatcher([{ word: name }]);
      const test = (text: string) =>
        findUses(text).some(([, { code }]) =>
          listAssignedValues(code, name).some((value) => isSameValue(value, span.text)),
        );
      const path = paths[index.readAll(paths).findIndex((text = '') => test(text))];
      return path ? { state: 'holds', path, test } : FAILS;
    }),
  diagnose: ({ span, name, assignments: [first, ...others] }) =>
    first &&
    diagnoseValue(
      span,
      name,
      first,
      span.line.block.kind !== 'code' && others.every(({ value }) => value === first.value),
    ),
  diagnoseUnproven({ span, name, uses, isCalledDefault, assignments: [first, ...others] }) {
    if (
      !first ||
      !isCalledDefault ||
      span.line.instruction.isPrompt ||
      others.some(({ value }) => value !== first.value)
    )
      return undefined;
    // A variable that is read from the environment without a fallback gets its default elsewhere.
    const mayHoldElsewhere = ({ code }: { code: string }) =>
      (code.includes(`env.${name}`) && listAssignedValues(code, name).length === 0) ||
      code.match(/\d[\d_.]*/g)?.some((value) => isSameValue(value, span.text, UNIT_FACTORS));
    const values = [first.value, span.text];
    const isSameType =
      values.every((each) => /^(true|false)$/i.test(each)) ||
      (values.every((each) => parseNumber(each) > 0) && !/^ ?[\p{L}%]/u.test(getTextAfter(span)));
    return isSameType && !uses.some(mayHoldElsewhere) ? diagnoseValue(span, name, first, false) : undefined;
  },
});

function extractFromLine(line: InstructionLine): DefaultMention[] {
  if (!/default|默认|デフォルト| = |` is |[(（]`?\d/i.test(line.text) && line.block.kind !== 'row') return [];
  // `PORT` is too common a word to be checked as a name, but it may have a value.
  const plainVariables = listCodeSpans(line).flatMap((span) =>
    /^[A-Z]{4,}$/.test(span.text) ? { kind: 'variable', span } : [],
  );
  const names = [
    ...listNames(line).filter(
      ({ kind, span }) =>
        kind === 'variable' || (kind === 'symbol' && /[a-z]/.test(span.text) && findEnclosingInline(span)),
    ),
    ...plainVariables,
  ].sort((a, b) => a.span.start - b.span.start);
  return names.flatMap(({ span: nameSpan, kind }, index) => {
    const { text: name } = nameSpan;
    const end = nameSpan.start + name.length;
    const rest = line.text.slice(end, Math.min(names[index + 1]?.span.start ?? Infinity, end + 160));
    const toMention = (match: RegExpExecArray | null, offset: number, isCalledDefault: boolean) => {
      const [start] = match?.indices?.groups?.value ?? [];
      if (start === undefined) return undefined;
      const span = { line, start: offset + start, text: match?.groups?.value ?? '' };
      return { span, subject: `${name} ${span.text}`, qualifier: name, name, isCalledDefault };
    };
    const cell = index === 0 ? findCell(line, /^\W*(default|value|默认)/i) : undefined;
    const mention =
      (cell && toMention(WHOLE_CELL.exec(cell.text), cell.start, true)) ??
      toMention(AFTER_DEFAULT.exec(rest), end, true) ??
      (kind === 'variable' && !isInstructedValue(nameSpan)
        ? toMention(ASSIGNED.exec(rest) ?? STATED.exec(rest), end, false)
        : undefined);
    return mention && !isExample(mention.span) && !mayDescribeHistory(mention.span) ? mention : [];
  });
}

/** Returns a claim for each of `mentions` whose variable is assigned a literal in the source files that pass `filter`. */
function findAssignments(
  { repository, listCodeFiles }: ClaimContext,
  mentions: readonly DefaultMention[],
  filter?: (path: string) => boolean,
): DefaultClaim[] {
  if (mentions.length === 0) return [];
  const isSource = (path: string) =>
    (isSourceFile(path) || /(^|[/-])compose\.ya?ml$/.test(path)) && !isTestPath(path) && !isSamplePath(path);
  const sources = listCodeFiles().filter((path) => isSource(path) && filter?.(path) !== false);
  const findUses = createMatcher(deduplicate(mentions.map(({ name }) => name)).map((word) => ({ word })));
  const usesByName = new Map<string, DefaultClaim['uses']>();
  for (const [path, text = ''] of zip(sources, repository.scan(sources)))
    for (const [{ word }, { code }] of findUses(text)) addToGroup(usesByName, word, { code, path });
  return mentions.flatMap((mention) => {
    const uses = usesByName.get(mention.name) ?? [];
    const assignments = uses.flatMap(({ code, path }) =>
      listAssignedValues(code, mention.name).map((value) => ({ value, path })),
    );
    return assignments.length > 0
      ? { ...mention, uses, assignments, paths: deduplicate(assignments.map(({ path }) => path)) }
      : [];
  });
}

/** Reads `MAX = 5`, `env.PORT || 3000`, `getenv("PORT", "3000")` and `${PORT:-3000}`. `env.DEBUG === 'true'` defaults to false. */
function listAssignedValues(code: string, name: string): string[] {
  const variable = `\\b${escapeRegExp(name)}\\b`;
  const [, operator, compared] = new RegExp(`env\\.${variable} (===?|!==?) ["'](true|false)["']`).exec(code) ?? [];
  if (operator) return [String(operator.startsWith('!'))].filter((value) => value !== compared);
  const assignment = `^[\\w\\s]*${variable}(?:: ?[\\w[\\]]+| \\w+)? *[:=] *(?:Field\\((?:default=)?)?`;
  const fallback = `${variable}["'\\])]*(?:, 10\\))?\\s*(?:\\|\\||\\?\\?|:-|or )\\s*|env\\w*(?:\\.\\w+)?\\(\\s*["']${variable}["'], *(?:default=)?`;
  const { plain, quoted } = new RegExp(`(?:${assignment}|${fallback})${LITERAL}`, 'i').exec(code)?.groups ?? {};
  const value = plain?.replaceAll('_', '') ?? quoted;
  return value === undefined ? [] : [/^(true|false)$/i.test(value) ? value.toLowerCase() : value];
}
