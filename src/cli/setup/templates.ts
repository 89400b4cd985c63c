import { INITIAL_BUDGET } from '../../model/config.js';
import type { EntryFields } from '../../model/entry.js';
import { toYaml } from '../../store/edit/field-splices.js';

export const renderConfig = (about: {
  name?: string;
  description?: string;
}): string => `# memprune's settings. Each one is optional.
${(about.name ?? about.description) ? toYaml(about) : ''}
# The most that an agent should load in every session. Past it, prune moves whole sections to topic files.
max_lines: ${INITIAL_BUDGET.max_lines}
max_tokens: ${INITIAL_BUDGET.max_tokens}
`;

export const STARTERS: EntryFields[] = [
  {
    key: 'no-secrets',
    never_prune: true,
    why: 'Git keeps whatever was committed. This is a red line, so it is never pruned.',
    content: 'Never commit credentials, tokens or private keys.',
  },
  {
    key: 'file-naming',
    why: 'An example to replace.',
    content: 'Name new files in the style of their neighbours.',
  },
];
