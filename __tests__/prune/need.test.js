import { describe, expect, test } from '@jest/globals';
import { splitIntoRuleUnits } from '../../src/model/red-lines.js';
import { findRoutineTasks, scoreHeadings, scoreText } from '../../src/prune/moves/need.js';

describe('what an ordinary task needs', () => {
  test.each([
    [['Code style'], 1],
    [['Commit message format'], 1],
    [['Branch structure'], 1],
    [['Best practices'], 1],
    [['🔧 Common commands'], 1],
    [['Testing and debugging'], 1],
    [['代码规范'], 1],
    [['コーディング規約'], 1],
    [['Project structure'], -1],
    [['Troubleshooting', 'Slow builds on CI'], -1],
    [['Adding a new provider'], -1],
    [['Release checks'], -1],
    [['Checklist for new runners', '3) Naming'], -1],
    [['Conventions', '3) Naming'], 1],
    [['Markdown style guide'], -1],
    [['项目架构'], -1],
    [['Zebras'], 0],
  ])('the headings %j have the sign %i', (headings, sign) => expect(Math.sign(scoreHeadings(headings))).toBe(sign));

  test.each([
    ['- Keep functions short.\n- **Errors**: return them.', 1],
    ['- 使用结构化日志', 1],
    ['```\nsrc/\n├── a.ts\n└── b.ts\n```', -1],
    ['```ts\nconst a = 1;\n```', -1],
    ['- `parse` - reads a file\n- ✅ Dark mode', -1],
    ['The server listens on a socket.', 0],
  ])('the text %j has the sign %i', (text, sign) =>
    expect(Math.sign(scoreText(splitIntoRuleUnits(text.split('\n')), text.split('\n').length))).toBe(sign),
  );

  test.each([
    ['```sh\nnpm test\nnpm run lint\n```', 2],
    ['Run `cargo fmt`.', 1],
    ['Run `shopctl test`.', 1],
    ['```sh\nnpm start # after the build\n```', 0],
    ['The `test` directory.', 0],
  ])('%j has commands for %i routine tasks', (text, count) =>
    expect(findRoutineTasks(text.split('\n'))).toHaveLength(count),
  );
});
