import { z } from 'zod';
import { summarizeFindings } from '../../report/findings.js';
import { defineTool } from '../tool.js';

const MAX_FINDINGS = 50;

export const checkMemory = defineTool({
  name: 'check_memory',
  description: 'List stale, duplicate or conflicting rules. Call it after you rename or remove files or commands.',
  inputSchema: z.object({}),
  isReadOnly: true,
  async run(_input, { host, project }) {
    const findings = await host.check(project);
    return {
      summary: summarizeFindings(findings),
      findings: findings
        .slice(0, MAX_FINDINGS)
        .map(({ rule, severity, file, line, message, fix }) => ({ rule, severity, file, line, message, fix })),
      omitted: findings.length > MAX_FINDINGS ? findings.length - MAX_FINDINGS : undefined,
    };
  },
});
