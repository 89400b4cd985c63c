import {
  isDirectiveClause,
  isContent,
  isHan,
  isImperative,
  isModal,
  isValue,
  matchKinds,
  type Token,
} from './token.js';

/** The independent clauses of a sentence, without reasons and examples. */
export interface Clauses {
  /** The label before a directive: the "Testing" of "Testing: mock the network". */
  label: readonly Token[];
  clauses: Token[][];
}

const MAX_QUALIFIER_TOKENS = 3;

const isBreak = matchKinds('semicolon', 'dash', 'colon');
const isRestriction = matchKinds('when', 'except', 'not', 'only', 'for', 'rather', 'before', 'after');
const isConjunction = matchKinds('comma', 'and');

export function splitClauses(tokens: readonly Token[]): Clauses {
  const parts = splitAtBreaks(stripReasons(stripParentheticals(tokens)));
  const [first = [], ...rest] = parts;
  // The "Search" of "Search: retry twice" could be a verb, but a single word is a label.
  const isClause =
    first.length > 1 && (isDirectiveClause(first) || first.some(matchKinds('be', 'use', 'colon', 'dash')));
  const isLabel = rest.length > 0 && !isClause;
  return { label: isLabel ? first : [], clauses: (isLabel ? rest : parts).flatMap(splitAtConjunctions) };
}

/** Keeps a bracket that narrows the rule, "(UI changes)" or "(unless it is urgent)", and drops "(there is no broker in CI)". */
function stripParentheticals(tokens: readonly Token[]): readonly Token[] {
  const open = tokens.findIndex(matchKinds('open'));
  if (open < 0) return tokens;
  const rest = tokens.slice(open + 1);
  const inner = rest.slice(0, countUntil(rest, matchKinds('close')));
  const isKept = isRestriction(inner[0]) || inner.length <= MAX_QUALIFIER_TOKENS;
  return [...tokens.slice(0, open), ...(isKept ? inner : []), ...stripParentheticals(rest.slice(inner.length + 1))];
}

function countUntil(tokens: readonly Token[], isEnd: (token: Token) => boolean): number {
  const end = tokens.findIndex(isEnd);
  return end < 0 ? tokens.length : end;
}

/** "Pin images" for "Pin images, because tags move", "Since tags move, pin images" and "Tags move, so pin images". */
function stripReasons(tokens: readonly Token[]): readonly Token[] {
  const start = tokens.findIndex(matchKinds('reason', 'so'));
  if (start < 0) return tokens;
  const [before, after] = [tokens.slice(0, start), tokens.slice(start + 1)];
  if (tokens[start]?.kind === 'so' && isDirectiveClause(after.slice(0, 1))) return stripReasons(after);
  if (start === 0) return stripReasons(after.slice(countUntil(after, matchKinds('comma')) + 1));
  return [...before, ...stripReasons(after.slice(countUntil(after, matchKinds('semicolon', 'except'))))];
}

/** "Lint; then test" is two parts. "Timeout: 30s" is one, and so is "Pin images — tags move", less its reason. */
function splitAtBreaks(tokens: readonly Token[]): Token[][] {
  const segments: Token[][] = [[]];
  for (const token of tokens) {
    if (isBreak(token)) segments.push([]);
    segments.at(-1)?.push(token);
  }
  const parts: Token[][] = [];
  for (const segment of segments) {
    const [mark, last] = [segment[0], parts.at(-1)];
    const words = isBreak(mark) ? segment.slice(1) : segment;

    if (!last) parts.push(words);
    else if (mark?.kind !== 'colon' && isDirectiveClause(last) && isExplanation(words)) continue;
    // "Never: mock the clock" is one directive.
    else if (mark?.kind === 'semicolon' || (isDirectiveClause(words) && !endsInModal(last))) parts.push(words);
    else last.push(...segment);
  }
  return parts;
}

/** "— it breaks the build" explains. "; at most 3 times" and "; except in tests" belong to the rule. */
const isExplanation = (words: readonly Token[]): boolean =>
  !words.some(matchKinds('except', 'number')) && (words[0]?.kind === 'pronoun' || !isDirectiveClause(words));

const endsInModal = (tokens: readonly Token[]): boolean =>
  isModal(tokens.findLast((token) => !matchKinds('filler', 'pronoun')(token)));

const opensSetting = matchKinds('when', 'before', 'after', 'for', 'within', 'to', 'except');
const closesSetting = matchKinds('endsCondition', 'endsLaterStep', 'then');

/** A leading "In tests," or "Before you push," holds for every clause after it. */
export function getLeadingCondition(tokens: readonly Token[]): Token[] {
  const comma = tokens.findIndex(matchKinds('comma'));
  return opensSetting(tokens[0]) || closesSetting(tokens[comma - 1]) ? tokens.slice(0, comma + 1) : [];
}

function splitAtConjunctions(part: readonly Token[]): Token[][] {
  const setting = getLeadingCondition(part);
  const tokens = part.slice(setting.length);
  const clauses: Token[][] = [[]];
  tokens.forEach((token, index) => {
    const clause = clauses.at(-1) ?? [];
    if (token.kind === 'but' || (isConjunction(token) && joinsClauses(clause, token, tokens.slice(index + 1))))
      clauses.push([]);
    else clause.push(token);
  });
  return clauses.map((clause) => [...setting, ...clause]);
}

/** "Lint the code and never push it" has two clauses. "Never log keys, tokens and IDs" has a list. */
function joinsClauses(before: readonly Token[], conjunction: Token, after: readonly Token[]): boolean {
  const next = after.find((token) => token.kind !== 'filler');
  // Chinese has a separate list separator, so its comma joins clauses: "优先用 A，不要用 B".
  if (conjunction.kind === 'comma' && isHan(after[0]?.text ?? '')) return isDirectiveClause(before);
  if (isModal(next)) return true;
  // After "never", a further verb is forbidden too, unless it gives the alternative: "Never mock it, use a fake".
  if (before.some(matchKinds('not'))) return next?.kind === 'use';
  if (isImperative(next) && before.length > 1) return true;
  return [before, after.slice(0, countUntil(after, isConjunction))].every(hasValueAndSubject);
}

/** Matches each half of "camelCase for variables and PascalCase for classes". */
const hasValueAndSubject = (tokens: readonly Token[]): boolean =>
  tokens.filter(isContent).length > 1 && tokens.some(isValue);
