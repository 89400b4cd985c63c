import { estimateTokenCount } from 'tokenx';
import { stripComments } from '../markdown/comments.js';
import { isBlank, splitLines } from '../util/text.js';

export interface Size {
  lines: number;
  tokens: number;
}

// `estimateTokenCount` keeps all words of its input in memory, so long texts are measured in batches.
const BATCH_LINE_COUNT = 10_000;

const isText = (line: string): boolean => !isBlank(line);

/** The lines that count towards a budget: all but blank ones and comments. */
const listCountedLines = (text: string): string[] => stripComments(splitLines(text)).filter(isText);

/** Comments never count as lines. With `withComments` they count as tokens. */
export function measureText(text: string, { withComments = false } = {}): Size {
  const lines = listCountedLines(text);
  const read = withComments ? splitLines(text).filter(isText) : lines;
  let tokens = 0;
  for (let start = 0; start < read.length; start += BATCH_LINE_COUNT)
    tokens += estimateTokenCount(read.slice(start, start + BATCH_LINE_COUNT).join('\n'));
  return { lines: lines.length, tokens };
}
