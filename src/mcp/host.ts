import type { Git } from '../io/git/git.js';
import type { EntryFields } from '../model/entry.js';
import type { Finding } from '../model/finding.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Proposal } from '../review/proposal.js';
import type { Store } from '../store/load/store.js';

/** The working tree at the time of one tool call. */
export interface McpProject {
  root: string;
  snapshot: Snapshot;
  git: Git;
  now: number;
}

/** The operations that the server shares with the CLI's commands. */
export interface McpHost {
  openProject(): McpProject;
  /** Returns `store` with the direct edits of its generated files, in memory only. */
  syncStore(project: McpProject, store: Store): Promise<Store>;
  /** Writes the entry if the result's status is `added`. */
  proposeEntry(project: McpProject, fields: EntryFields): Promise<Proposal>;
  check(project: McpProject): Promise<Finding[]>;
  warn(lines: readonly string[]): void;
}
