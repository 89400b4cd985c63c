import { parseNodes } from '../markdown/nodes.js';
import { parseSentences } from '../markdown/sentences.js';

const TRUNCATION_MARKER = '[...]';
const LIST_NUMBER = /(^|\n)\s*\d+\.$/;

/**
 * Returns each proper prefix of `content` that ends a sentence outside code, shortest first, with a marker appended.
 */
export function listTruncations(content: string): string[] {
  const lines = content.split('\n');
  // Replace code and comments with spaces, so that a period in them is not read as the end of a sentence.
  for (const { from, to } of parseNodes(lines).flatMap(({ literals }) => literals))
    for (let index = from; index < to; index++) lines[index] = ' '.repeat(lines[index]?.length ?? 0);
  const prose = lines.join('\n');
  let end = 0;
  return parseSentences(prose).flatMap(({ text }) => {
    end = prose.indexOf(text, end) + text.length;
    return end >= content.trimEnd().length || LIST_NUMBER.test(text)
      ? []
      : `${content.slice(0, end)} ${TRUNCATION_MARKER}`;
  });
}
