import { expect, test } from '@jest/globals';
import { isRedLine } from '../../src/model/red-lines.js';

test.each([
  ['Never push to main.', true],
  ['- **Secrets**: never commit them.', true],
  ['You must not edit the lock file.', true],
  ['Agents should never merge.', true],
  ['Handlers NEVER touch the database.', true],
  ['Force pushes are prohibited.', true],
  ['严禁提交密钥。', true],
  ['Never:\n- push to main\n- skip hooks', true],
  ['`parse` never returns values.', false],
  ['Sessions never expire.', false],
  ['The cache is never cleared.', false],
  ['It reloads when the disallowed tools change.', false],
  ['Mocks are banned in this package.', true],
  ['It returns `never`.', false],
  ['**Why this is prohibited:**', false],
  ['Is it forbidden?', false],
  ["Don't shout.", false],
  ['```sh\n# never run this\n```', false],
  ['| Mode | never cache |', false],
  ['<!-- never shown -->', false],
  [`NEVER do this:\n\`\`\`js\n${'a();\n'.repeat(9)}\`\`\``, false],
])('%j is a red line: %s', (text, verdict) => expect(isRedLine(text)).toBe(verdict));
