import { escapeRegExp } from '../util/text.js';

/** The patterns that an answer must match, and those that it must not. */
export interface AnswerPatterns {
  expect?: readonly string[];
  reject?: readonly string[];
}

/** `/like this/i` is a regular expression. Other text matches whole words in any case: `npm` does not match `pnpm`. */
export function compilePattern(rawPattern: string): RegExp {
  const [, source, flags = ''] = /^\/(.+)\/([gimsu]*)$/s.exec(rawPattern) ?? [];
  // With `g`, each search would start where the last one ended.
  if (source) return new RegExp(source, flags.replace('g', ''));
  return new RegExp(
    `${/^\w/.test(rawPattern) ? '\\b' : ''}${escapeRegExp(rawPattern)}${/\w$/.test(rawPattern) ? '\\b' : ''}`,
    'i',
  );
}

/** Returns the errors in the patterns of an entry or a task. */
export function validatePatterns({
  expect = [],
  reject = [],
}: AnswerPatterns): { field: 'expect' | 'reject'; message: string }[] {
  const createValidator = (field: 'expect' | 'reject') => (rawPattern: string) => {
    try {
      compilePattern(rawPattern);
      return [];
    } catch (error) {
      return {
        field,
        message: `${(error as SyntaxError).message}. Correct it, or drop the slashes to search for plain text.`,
      };
    }
  };
  const inBoth = reject.filter((rawPattern) => expect.includes(rawPattern));
  return [
    ...expect.flatMap(createValidator('expect')),
    ...reject.flatMap(createValidator('reject')),
    ...inBoth.map((rawPattern) => ({
      field: 'reject' as const,
      message: `\`${rawPattern}\` is in \`expect\` too, so no answer can pass.`,
    })),
  ];
}
