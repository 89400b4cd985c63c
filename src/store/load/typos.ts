/** Common typing and pasting mistakes, each with a clearer message than the YAML parser's. */
const TYPOS: [RegExp, string][] = [
  [/^```/, 'This is a Markdown code fence, which is no part of YAML or JSON. Remove it.'],
  [/^\s{0,99}\/[/*]/, 'YAML and JSON have no `//` comments. Remove it, or use `#` in a YAML file.'],
  [/^[\s-]{0,99}[a-z_]{1,40}：/, 'This colon is a full-width one. Type ":" and a space.'],
  [/^[\s-]{0,99}[a-z_]{1,40}:[\u00A0\u3000]/, 'The space after the colon is a no-break or full-width one. Retype it.'],
  [/^ {0,99}[\u00A0\u3000]/, 'This line is indented with no-break or full-width spaces. Retype them.'],
  [/^[\s-]{0,99}[a-z_]{1,40}:[^\s/]/, 'A colon needs a space after it.'],
];

/** Returns the message of the first pattern in `TYPOS` that matches the line at `offset`. */
export function describeTypo(text: string, offset: number): string | undefined {
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  const line = text.slice(offset === 0 ? 0 : start, start + 200);
  return TYPOS.find(([pattern]) => pattern.test(line.split('\n', 1)[0] ?? ''))?.[1];
}
