import type { EntryFields } from '../model/entry.js';
import { planProposal, type Proposal } from '../review/proposal.js';
import { applyRebuild, loadEditableStore } from './editing.js';
import { unlockProject } from './lock.js';
import type { Project } from './project.js';

/** Writes the proposed entry and the generated files, if the result's status is `added`. */
export async function proposeEntry(project: Project, fields: EntryFields, { dryRun = false } = {}): Promise<Proposal> {
  try {
    const proposal = await planProposal(await loadEditableStore(project), fields, project.now);
    if (proposal.status === 'added') applyRebuild(project, proposal.plan.rebuilt, { dryRun });
    return proposal;
  } finally {
    // The MCP server outlives the write, and must not block other commands.
    await unlockProject(project);
  }
}
