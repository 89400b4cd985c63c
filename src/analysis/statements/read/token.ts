import type { GRAMMAR } from '../vocabulary/grammar.js';

/** `word` is a content word of no other kind. A `literal` is code, a path or a URL. */
type ContentKind = 'word' | 'verb' | 'relation' | 'scope' | 'choice' | 'number' | 'literal';
type LightKind = 'lightVerb' | 'lightNoun' | 'vague' | 'bound';
export type TokenKind = keyof typeof GRAMMAR | ContentKind | LightKind;

/** Alternatives that exclude each other, such as npm, pnpm and yarn. */
export interface ChoiceFamily {
  id: string;
  isTool: boolean;
  /** Words that only name the family, such as "package manager". */
  topics: string;
}

/** A word or phrase and its meaning. */
export interface Token {
  kind: TokenKind;
  /** The canonical form, shared by all synonyms. */
  term: string;
  /** The source text, in lower case unless it is a literal. */
  text: string;
  /** A literal's words, so that `pnpm lint` matches the same without backticks. */
  parts?: readonly string[];
  family?: ChoiceFamily;
  /** For a command such as `pnpm test`, the token of its tool. */
  tool?: Token;
  /** What a number measures. */
  dimension?: string;
  /** The word has a built-in negation, like "unhandled". */
  isNegated?: boolean;
  /** Set for a word outside the vocabulary. A `name` has capitals. */
  unknown?: 'word' | 'name';
}

/** Returns a predicate for tokens of the kinds in `list`. */
export const matchKinds =
  (...list: TokenKind[]) =>
  (token: Token | undefined): boolean =>
    token !== undefined && list.includes(token.kind);

export const isContent = matchKinds('word', 'verb', 'relation', 'scope', 'choice', 'number', 'literal');
export const isValue = matchKinds('choice', 'number', 'literal');
export const isVerb = matchKinds('verb', 'relation', 'lightVerb', 'use', 'omit');
export const isModal = matchKinds('not', 'banned', 'must', 'prefer', 'allow', 'optional', 'only');

export const isHan = (text: string): boolean => text >= '\u3400' && text < '\ua000';

/** Endings of a verb's other forms, and of the nouns made from it. */
const INFLECTED = /^\S+(?:[^s]s|[^e]ed|[^r]ing|ion|ency|[^e]ment|[tgw]er)(?: |$)/;
const EMPTY_VERB = /^(?:keep|make|give|leave|get|be)$/;

/** "Commit" and "keep" can be imperatives. "Commits" and "validation" cannot. */
export const isImperative = (token: Token | undefined): boolean =>
  token !== undefined && (isVerb(token) ? !INFLECTED.test(token.text) : EMPTY_VERB.test(token.text));

/** "Pin images" and "images must be pinned" are directives; "images are pinned" is not. Any Chinese verb counts. */
export const isDirectiveClause = (tokens: readonly Token[]): boolean =>
  tokens.some(
    (token, index) =>
      isModal(token) ||
      (isVerb(token) && isHan(token.text)) ||
      (isImperative(token) && (index === 0 || tokens[index - 1]?.kind === 'comma')),
  );
