import { expect, test } from '@jest/globals';
import { planProposal } from '../../src/review/proposal.js';
import { loadStoreFromFiles, NOW } from '../support/core.js';

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const FILES = {
  'CLAUDE.md': `## Style

- Indent with tabs.
- **Enums:** Prefer enums (integer columns) over strings for status fields. They are smaller.
- **Always run RuboCop** on modified files before committing: \`bundle exec rubocop\`
- Rotate the deploy key monthly. It is ${TOKEN} now.

## Habits

**NEVER**:

- Edit generated fixtures
`,
  'api/CLAUDE.md': '## Lists\n\n- Paginate results.\n',
  'web/a.js': '',
};

test.each([
  [{ content: 'indent with tabs' }, 'duplicate', 'CLAUDE.md:3'],
  [{ content: 'Prefer enums over strings for status fields.' }, 'duplicate', 'CLAUDE.md:4'],
  [{ content: 'Never run RuboCop on modified files before committing.' }, 'contradiction', 'CLAUDE.md:5'],
  [{ content: 'Rotate the deploy key monthly.' }, 'duplicate', 'CLAUDE.md:6'],
  [{ content: 'Do not edit generated fixtures.' }, 'duplicate', 'CLAUDE.md:12'],
  [{ content: 'Edit generated fixtures.' }, 'contradiction', 'CLAUDE.md:12'],
  [{ content: 'Paginate results.', scope: ['api'] }, 'duplicate', 'api/CLAUDE.md:3'],
])('%j is a %s of %s', async (fields, status, location) => {
  const proposal = await planProposal(loadStoreFromFiles(FILES), fields, NOW);
  expect(proposal).toEqual({ status, reasons: [expect.stringContaining(location)] });
  expect(proposal.reasons.join()).not.toContain(TOKEN);
});

test.each([
  { content: 'Paginate results.', scope: ['web'] },
  { content: 'Run RuboCop on new files after merging.' },
  { content: 'Indent with tabs. Wrap lines at 100 columns.' },
])('%j is added', async (fields) => {
  expect((await planProposal(loadStoreFromFiles(FILES), fields, NOW)).status).toBe('added');
});
