import { expect, test } from '@jest/globals';
import { parseCommands, parseScriptLines } from '../../src/markdown/shell.js';

test.each([
  ['$ CI=1 uv run pytest -q && ls', ['pytest', '-q'], ['ls']],
  ['(cd web; make) || true', ['cd', 'web'], ['make'], ['true']],
  ['git commit -m "a && b" | cat', ['git', 'commit', '-m', 'a && b'], ['cat']],
  ['make up|down 2>&1', ['make', 'up|down', '2>&1']],
  ["echo it's fine", ['echo', "it's", 'fine']],
  ['sudo'],
])('%s', (line, ...expected) => {
  const commands = parseCommands(line);
  expect(commands.map((words) => words.map(({ text }) => text))).toEqual(expected);
  for (const { text, start } of commands.flat()) expect(line.slice(start, start + text.length)).toBe(text);
});

test('launchers can be kept', () => {
  expect(parseCommands('A=1 npx tsc', { keepLaunchers: true })[0].map(({ text }) => text)).toEqual(['npx', 'tsc']);
});

test('a script is parted into commands and comments', () => {
  expect(parseScriptLines('# Build\n  make # fast\n\ncat <<EOF\nls\nEOF')).toEqual([
    { code: 'make', comment: '# Build  fast', index: 1, start: 10 },
    { code: 'cat <<EOF', comment: ' ', index: 3, start: 23 },
  ]);
});
