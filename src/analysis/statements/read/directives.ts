import { type TermRole, assignRoles } from './roles.js';
import { isDirectiveClause, isContent, isImperative, type TokenKind, matchKinds, type Token } from './token.js';

export type Modality = 'require' | 'forbid' | 'allow' | 'optional';

/** A content token with its role. */
export interface TermMention {
  token: Token;
  role: TermRole;
  /** The preceding token, ignoring fillers. */
  cue: Token | undefined;
}

/** The meaning of one clause. */
export interface Directive {
  modality: Modality;
  tokens: readonly Token[];
  mentions: readonly TermMention[];
  /** The first mention of each term. */
  terms: ReadonlyMap<string, TermMention>;
  /** Whether its number is a `max`, `min` or `default`. */
  bound: string | undefined;
  isInstruction: boolean;
}

/** The "not" of "merge if the build is not red" negates the condition, not the directive. */
const NEGATED_CONDITION: Token = { kind: 'scope', term: 'not', text: 'not' };

const isSilent = matchKinds('filler', 'pronoun', 'vague', 'lightNoun', 'only', 'must');

/** `isUnderBan` is true below a heading or lead-in such as "Don't". */
export function parseDirective(tokens: readonly Token[], isUnderBan: boolean): Directive {
  const roles = assignRoles(tokens);
  const mentions: TermMention[] = [];
  const own: Token[] = [];
  let cue: Token | undefined;
  tokens.forEach((token, index) => {
    const role = roles[index] ?? 'main';
    if (isContent(token)) mentions.push({ token, role, cue });
    if (!['condition', 'purpose'].includes(role)) own.push(token);
    else if (token.isNegated ?? matchKinds('not', 'omit')(token))
      mentions.push({ token: NEGATED_CONDITION, role, cue });
    if (!isSilent(token)) cue = token;
  });
  const modality = getModality(own, isUnderBan);
  const bound = getBound(own, modality);
  // "Never exceed 80" and "may be up to 80" both require a maximum.
  const setsLimit = own.some(isComparison) || (bound !== undefined && modality === 'allow');
  return {
    modality: setsLimit ? 'require' : modality,
    tokens,
    mentions,
    terms: indexByTerm(mentions),
    bound,
    isInstruction: isUnderBan || isDirectiveClause(tokens),
  };
}

const isComparison = matchKinds('exceed', 'fallShort');

function getBound(tokens: readonly Token[], modality: Modality): string | undefined {
  const comparison = tokens.find(isComparison);
  if (comparison) return (comparison.kind === 'exceed') === (modality === 'forbid') ? 'max' : 'min';
  // "Under 40 lines", but not "under `src/`".
  const isUnder = tokens.some(({ text }, index) => text === 'under' && tokens[index + 1]?.kind === 'number');
  return isUnder ? 'max' : tokens.find(matchKinds('bound'))?.term;
}

function indexByTerm(mentions: readonly TermMention[]): Map<string, TermMention> {
  const terms = new Map<string, TermMention>();
  for (const mention of mentions)
    for (const term of mention.token.parts ?? [mention.token.term]) if (!terms.has(term)) terms.set(term, mention);
  return terms;
}

function getModality(tokens: readonly Token[], isUnderBan: boolean): Modality {
  const has = (kind: TokenKind) => tokens.some((token) => token.kind === kind);
  // A second "no" does not cancel the first, since "no mocks and no stubs" forbids both. "Never skip X" requires X.
  const isAgainst = has('not') || has('banned') || isUnderBan;
  const isInverted = tokens.filter((token) => token.kind === 'omit' || token.isNegated).length % 2 === 1;
  if (has('optional')) return has('not') ? 'require' : 'optional';
  // "Never push without asking" requires asking, and "push without asking" leaves it optional.
  if (has('without')) return isAgainst ? 'require' : 'optional';
  if (!isAgainst && has('allow') && !has('only')) return isInverted ? 'optional' : 'allow';
  return isAgainst === isInverted ? 'require' : 'forbid';
}

/** Merges `directives` of one modality, or a requirement and a prohibition into a preference: "Use X; never Y". */
export function mergeDirectives(directives: readonly Directive[]): Directive | undefined {
  const lead = directives.find(({ modality }) => modality === 'require') ?? directives[0];
  if (!lead || directives.length === 1) return lead;
  const others = directives.filter(({ modality }) => modality !== lead.modality);
  // "Use X; Y is fine too" is no preference.
  if (others.some(({ modality }) => modality !== 'forbid')) return undefined;
  const mentions = [
    ...directives.flatMap((directive) => (others.includes(directive) ? [] : directive.mentions)),
    ...others.flatMap((directive) =>
      directive.mentions.map((mention): TermMention => ({ ...mention, role: 'rejected' })),
    ),
  ];
  return { ...lead, tokens: directives.flatMap(({ tokens }) => tokens), mentions, terms: indexByTerm(mentions) };
}

/** The main verb: the "mock" of "never mock the clock" and of "the clock is mocked", but not of "the mock is slow". */
export function getMainVerb({ tokens }: Directive): Token | undefined {
  const precedesImperative = (previous?: Token) => !previous || matchKinds('not', 'comma', 'must', 'allow')(previous);
  return tokens.find(
    (token, index) =>
      matchKinds('verb', 'relation')(token) &&
      (tokens[index - 1]?.kind === 'be' || (isImperative(token) && precedesImperative(tokens[index - 1]))),
  );
}
