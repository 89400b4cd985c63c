/** Recognizes intentional repetition in a document. */
import { isLoneRule, type Statement } from '../read/statements.js';
import { isDirectiveClause, isContent, isHan, matchKinds } from '../read/token.js';
import { isCommand, measureStatement } from './overlap.js';
import { haveDifferentTopics, areInSameSection } from './sections.js';

/** Matches "never", "must" and "is not allowed", but not a description such as "not tested" or "files that need it". */
const hasStrongModal = ({ tokens }: Statement): boolean =>
  tokens.some(({ kind, text }, index) => {
    const previous = tokens[index - 1]?.kind;
    if (kind !== 'not') return (kind === 'must' || kind === 'banned') && previous !== 'that';
    if (previous === 'be') return tokens[index + 1]?.kind === 'allow';
    return text !== 'not' || !(index === 0 || previous === 'semicolon' || tokens[index - 2]?.kind === 'pronoun');
  });

export const isMandatory = (statement: Statement): boolean => statement.context.isBan || hasStrongModal(statement);

export function isRepeatedOnPurpose(a: Statement, b: Statement): boolean {
  const size = Math.min(measureStatement(a), measureStatement(b));
  // "Add logs — they help" and "Add logs — at most one a request" differ only in the part that is not parsed.
  if (a.text !== b.text && [a, b].every(endsWithAside)) return true;
  // A quotation, such as an error message, is no statement of the document.
  if ([a, b].some(({ text }) => /^[*_]*["“][^"“”]*["”][*_]*$/.test(text))) return true;
  // "**No mocks.** Never use mocks." is a rule and its title.
  if (a.text !== b.text && a.block === b.block) return true;
  // A repeated item of one list is a mistake. A repeated note ("Defaults to none.") is not, and neither are similar
  // captions ("Function parameters", "Method parameters").
  if (areInOneList(a, b)) return !startsBlock(b) || (a.text !== b.text && ![a, b].every(isDirective));
  if (
    [a, b].some(
      (each) => isCheckbox(each) || (!isMandatory(each) && (each.block.isNumbered || isCommandReference(each))),
    )
  )
    return true;
  // Parallel sections, such as "Search" and "Billing", each need their own copy.
  if (haveDifferentTopics(a, b) || (!areInSameSection(a, b) && [a, b].some(refersToContext))) return true;
  if ([a, b].some(isLoneRule)) return false;
  // A sentence in the middle of a paragraph belongs to that paragraph, unless it is a binding rule.
  if (a.block.text !== b.block.text && [a, b].some((each) => !startsBlock(each) && !isMandatory(each))) return true;
  // A leading pronoun refers to the preceding text.
  if ([a, b].some(({ tokens }) => tokens[0]?.kind === 'pronoun')) return true;
  // A description is a duplicate only if it is long, identical and in the same file.
  if (![a, b].every(isDirective)) return size < 5 || a.text !== b.text || a.instruction.file !== b.instruction.file;
  // A short directive such as "Write tests" may be needed in several sections. "Never force-push" is not.
  return size < ([a, b].every(isProhibition) ? 1 : [a, b].some(isMandatory) ? 2 : 3);
}

/** "This module" and "here" mean something else in each section. "This repository" does not. */
const refersToContext = ({ text }: Statement): boolean =>
  /\b(?:(?:this|these)\s(?!project|repo|codebase)|here\b|above\b|below\b)|[本此该](?!项目|仓库)(?:模块|目录|服务|包|节|处)|この/i.test(
    text,
  );

const isProhibition = ({ directives }: Statement): boolean => directives.some(({ modality }) => modality === 'forbid');

const endsWithAside = ({ tokens, directives }: Statement): boolean =>
  tokens.findLast(isContent) !== directives.at(-1)?.mentions.at(-1)?.token;

const areInOneList = (a: Statement, b: Statement): boolean =>
  areInSameSection(a, b) && a.block.leadIn === b.block.leadIn && a.block.depth > 0 && !a.block.isNumbered;

const startsBlock = ({ block, text }: Statement): boolean => block.text.startsWith(text);

/** "Rebase: pulls in main" is a caption despite its leading verb. A Chinese verb alone is not a directive. */
function isDirective(statement: Statement): boolean {
  const { tokens } = statement;
  const body = tokens
    .slice(tokens.findIndex(matchKinds('colon')) + 1)
    .filter((token) => token.kind !== 'not' && !isHan(token.text));
  return hasStrongModal(statement) || isDirectiveClause(body);
}

const isCheckbox = ({ block }: Statement): boolean => /^\[[ x]\]/i.test(block.text);

/** "Lint: `make lint`" is reference material. With a time, as in "run `make lint` before pushing", it is a rule. */
const isCommandReference = ({ tokens }: Statement): boolean =>
  tokens.some(isCommand) && !tokens.some(matchKinds('before', 'after', 'when'));
