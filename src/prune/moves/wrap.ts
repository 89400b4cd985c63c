import { parseNodes } from '../../markdown/nodes.js';

const LINE_LIMITS = [80, 100, 120];
/** With fewer lines near a limit, the file merely has short lines. */
const MIN_FULL_LINES = 5;
const FULL_LINE_MARGIN = 15;
/** A word, a code span or a link, with the words after it that could not start a line, such as "-" or "1.". */
const UNBREAKABLE = /(?:\[[^\]]*\]\(\S*\)|`[^`]*`|\S)+(?: (?![\p{L}`[])\S+)*/gu;

/** Returns a function that wraps a pointer as the prose of `lines` is wrapped, so that a line-length lint still passes. */
export function createWrapper(lines: readonly string[]): (text: string) => string[] {
  const lengths = parseNodes(lines)
    .filter(({ kind, literals }) => (kind === 'paragraph' || kind === 'item') && literals.length === 0)
    .flatMap(({ from, to }) => lines.slice(from, to))
    .filter((line) => !line.includes('://') && !line.includes(']('))
    .map(({ length }) => length);
  const limit = LINE_LIMITS.find((candidate) => lengths.every((length) => length <= candidate));
  if (limit === undefined || lengths.filter((length) => length > limit - FULL_LINE_MARGIN).length < MIN_FULL_LINES)
    return (text) => [text];
  return (text) => {
    const wrapped: string[] = [];
    for (const word of text.match(UNBREAKABLE) ?? []) {
      const last = wrapped.at(-1);
      // As in a line-length lint, a link's destination may run past the limit.
      if (last !== undefined && last.length + word.replace(/\]\(.*/, '').length < limit)
        wrapped[wrapped.length - 1] = `${last} ${word}`;
      else wrapped.push(word);
    }
    return wrapped;
  };
}
