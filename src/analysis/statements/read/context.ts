import { LABEL_WORDS } from '../../../model/prohibition.js';
import { CASE_WORDS, SECTION_WORDS } from '../vocabulary/scopes.js';
import { isContent, matchKinds, type Token } from './token.js';
import { getListTerms } from './tokenizer.js';

/** The context that headings, lead-ins and a label give to a statement. */
export interface StatementContext {
  /** All of their terms. */
  terms: ReadonlySet<string>;
  /** The terms that may restrict the statement: all except generic section names such as "Testing". */
  topics: readonly string[];
  /** The terms that certainly restrict it: a language, a directory, a condition. */
  scopes: readonly string[];
  /** The statement is directly below a label such as "Don't:". */
  isBan: boolean;
  /** The statement is an example, an option, an exception, or a pitfall that may describe a mistake or its fix. */
  isCase: boolean;
  /** The innermost context is a lead-in or a label, not a heading. */
  isTight: boolean;
}

export const NO_CONTEXT: StatementContext = {
  terms: new Set(),
  topics: [],
  scopes: [],
  isBan: false,
  isCase: false,
  isTight: false,
};

const isSpecific = matchKinds('scope', 'literal', 'number', 'choice');
const isCondition = matchKinds(
  'when',
  'endsCondition',
  'before',
  'after',
  'endsLaterStep',
  'then',
  'for',
  'within',
  'to',
);

const getTokenTerms = ({ term, parts }: Token) => parts ?? term;

/** Returns `outer` extended by the `tokens` of one heading, lead-in or label. */
export function extendContext(
  outer: StatementContext,
  tokens: readonly Token[],
  kind: 'heading' | 'lead-in' | 'label',
): StatementContext {
  if (tokens.length === 0) return outer;
  // Drops the number of "3. Testing".
  const content = tokens.filter((token, index) => isContent(token) && !(index === 0 && token.kind === 'number'));
  const topics = content.filter(({ term }) => !getListTerms(SECTION_WORDS).has(term));
  // "Before a release:" is a condition. The heading "Notes for agents" is not.
  const scopes = kind !== 'heading' && tokens.some(isCondition) ? content : topics.filter(isSpecific);
  // "Never forget:" requires its items.
  const forbids =
    !tokens.some(matchKinds('omit')) &&
    (tokens.some(matchKinds('not', 'banned')) || LABEL_WORDS.test(tokens.map(({ text }) => text).join(' ')));
  // "Never:" forbids its items. "Never use mocks" is a rule itself, and "Do's and don'ts" has both kinds.
  const isBan = forbids && topics.length === 0 && !tokens.some(matchKinds('and', 'or'));
  const isCase = tokens.some((token) => token.kind === 'except' || getListTerms(CASE_WORDS).has(token.term));
  return {
    terms: new Set([...outer.terms, ...content.flatMap(getTokenTerms)]),
    // A lead-in such as "Adding a job:" introduces one procedure, so its generic words count as topics too.
    topics: [...outer.topics, ...(kind === 'lead-in' ? content : topics).flatMap(getTokenTerms)],
    scopes: [...outer.scopes, ...scopes.flatMap(getTokenTerms)],
    isBan,
    isTight: kind !== 'heading',
    // An item nested under a forbidden item may describe the alternative.
    isCase: outer.isCase || isCase || outer.isBan || (forbids && !isBan),
  };
}
