import type { Block } from '../../../markdown/blocks.js';
import { type Sentence, parseSentences } from '../../../markdown/sentences.js';
import type { Instruction } from '../../../model/instruction.js';
import { groupBy, memoize, memoizeByIdentity } from '../../../util/collections.js';
import { type Directive, parseDirective, mergeDirectives } from './directives.js';
import { splitClauses } from './clauses.js';
import { extendContext, type StatementContext, NO_CONTEXT } from './context.js';
import { matchKinds, type Token } from './token.js';
import { createTokenizer } from './tokenizer.js';

/** A sentence and its directives. */
export interface Statement {
  instruction: Instruction;

  block: Block;
  /** The source text. */
  text: string;
  /** The 0-based line in the instruction's passage. */
  line: number;
  tokens: readonly Token[];
  directives: readonly Directive[];
  /** The directives merged into one, for comparison with a sentence that splits its clauses differently. */
  whole: Directive | undefined;
  context: StatementContext;
  /** The paragraph mentions an exception. */
  hasException: boolean;
  /** The statement is a lead-in joined with its list. The items are separate statements too. */
  isList: boolean;
}

type CompletedSentence = Sentence & { isList?: boolean };

/** A longer sentence is not parsed and matches only an exact copy. This also limits the work. */
export const MAX_PARSED_CHARACTERS = 240;

/**
 * Whether the statement is in a short entry without a section. Such an entry is a rule in any grammatical form, so
 * paraphrases are compared. In a document most sentences are descriptions.
 */
export const isLoneRule = ({ instruction: { entry, passage }, block }: Statement): boolean =>
  entry?.section.length === 0 && (block.headings.length === 0 || passage.blocks.length === 1);

export function parseStatements(instructions: readonly Instruction[]): Statement[] {
  const tokenize = createTokenizer();
  const getHeadingContext = memoize((outer: StatementContext) =>
    memoize((heading: string) => extendContext(outer, tokenize(heading.slice(0, MAX_PARSED_CHARACTERS)), 'heading')),
  );
  const getBlockContext = ({ leadIn, headings }: Block, titleCount: number): StatementContext =>
    leadIn
      ? getLeadInContext(leadIn)(titleCount)
      : headings.slice(titleCount).reduce((outer, heading) => getHeadingContext(outer)(heading), NO_CONTEXT);
  const getLeadInContext = memoize((leadIn: Block) =>
    memoize((titleCount: number) =>
      extendContext(getBlockContext(leadIn, titleCount), tokenize(getIntroduction(leadIn)), 'lead-in'),
    ),
  );

  function parseStatement(
    instruction: Instruction,
    block: Block,
    { text, line, offset, isList = false }: CompletedSentence,
  ): Statement {
    const tokens = text.length > MAX_PARSED_CHARACTERS ? [toLiteralToken(text)] : tokenize(text);
    const { label, clauses } = splitClauses(tokens);
    const context = extendContext(getBlockContext(block, countTitles(instruction)), label, 'label');
    // Under "Don't:", only the first clause of an item is forbidden. A reason or an alternative may follow.
    const directives = clauses
      .map((clause, index) => parseDirective(clause, context.isBan && offset + index === 0))
      .filter(({ terms }) => terms.size > 0);
    return {
      instruction,
      block,
      text,
      line: block.line + line,
      tokens,
      directives,
      whole: mergeDirectives(directives),
      context,
      hasException: false,
      isList,
    };
  }

  return instructions.flatMap((instruction) => {
    const { blocks } = instruction.passage;
    const followers = groupBy(instruction.entry ? blocks : [], ({ leadIn }) => leadIn);
    return blocks.flatMap((block) => {
      if (block.kind !== 'paragraph') return [];
      const statements = parseSentences(stripInlineComments(block.text))
        .flatMap((sentence) => completeSentence(sentence, followers.get(block)))
        .map((sentence) => parseStatement(instruction, block, sentence));
      const hasException = statements.some(({ tokens }) => tokens.some(matchKinds('except')));
      for (const statement of statements) statement.hasException = hasException;
      return statements.filter(({ directives }) => directives.length > 0);
    });
  });
}

/** The only top-level heading of a main file names the project or the agent, and restricts nothing. */
const countTitles = memoizeByIdentity(({ kind, passage }: Instruction): number => {
  const [first, ...others] = passage.blocks.filter((block) => block.kind === 'heading');
  return Number(kind === 'main' && first?.level === 1 && others.every(({ level }) => level !== 1));
});

/** Returns the sentence of `leadIn` that introduces the following blocks. An import or a reference introduces nothing. */
function getIntroduction({ text }: Block): string {
  const sentence = parseSentences(text).at(-1)?.text.slice(0, MAX_PARSED_CHARACTERS) ?? '';
  return /(?:^|[\s*])@\S|\.md\b/.test(sentence) && !/[:：][*_]{0,2}$/.test(sentence) ? '' : sentence;
}

/** Keeps the line breaks of a comment, so that the following sentences keep their lines. */
const stripInlineComments = (text: string): string =>
  text.replace(/(?<!`)<!--[^<>]*-->/g, (comment) => comment.replace(/[^\n]/g, ''));

const toLiteralToken = (text: string): Token => ({
  kind: 'literal',
  term: text.toLowerCase().replace(/\s+/g, ' '),
  text,
});

/** Joins a question or lead-in with its `followers`, as in "To reset: `make reset`". Drops it if there are none. */
function completeSentence(sentence: Sentence, followers: readonly Block[] = []): CompletedSentence[] {
  const mark = /([?？:：])[*_]{0,2}$/.exec(sentence.text.slice(-3))?.[1];
  if (!mark) return [sentence];
  const items = followers.map(({ kind, text }) => (kind === 'code' ? `\`${text.trim()}\`` : text));
  return items.length > 0
    ? [{ ...sentence, text: `${sentence.text} ${items.join(', ')}`, isList: followers[0]?.kind !== 'code' }]
    : [];
}
