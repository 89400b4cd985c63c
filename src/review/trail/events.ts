import type { ChangeKind } from '../model.js';

export interface CommitOrigin {
  commit: string;
  author: string;
  /** From the `Co-authored-by` trailers, and for an event also the other people who edited the text on its branch. */
  coAuthors: string[];
  subject: string;
}

export interface HistoryCommit {
  origin: CommitOrigin;
  /** The new text of each changed file: null if it was deleted, undefined if it is unreadable. */
  files: Map<string, string | null | undefined>;
}

/** A commit on the first-parent chain of the branch. */
export interface FirstParentCommit extends HistoryCommit {
  time: number;
  pullRequest?: number;
  /** The destination of each symlink at this commit. In `files`, a symlink is null. */
  links: ReadonlyMap<string, string>;
  /** For a merge, the commits that it brought in, oldest first. */
  mergedCommits: HistoryCommit[];
  /** The commit gives no events: it is before `--since`, or is the oldest of a shallow clone and seems to add everything. */
  isExcluded: boolean;
}

/** A change to an entry, or to a section of a hand-written file. */
export interface RuleChange {
  change: ChangeKind;
  /** An entry's key, or `FILE#Heading`. */
  key: string;
  /** The hand-written section that held the text before it was renamed, moved or imported. */
  formerKey?: string;
  file: string;
  /** The innermost heading above the text. */
  heading?: string;
  isProtected: boolean;
  /** What changed besides the text, such as "priority high → low". */
  note: string;
  /** The reason that the entry gives, if this change set it. */
  why?: string;
  /** The text before and after the change. Empty where agents did not read it. */
  before: string;
  after: string;
}

export interface Approval {
  login: string;
  date: string;
  /** False if commits were pushed to the pull request after this approval. */
  isForLastCommit: boolean;
  /** As of now. Anyone can approve a pull request in a public repository. */
  hasWriteAccess: boolean;
}

export interface TrailEvent extends RuleChange, CommitOrigin {
  date: string;
  /** The entry's reason, else the commit's subject. */
  why: string;
  /** The commit that brought the change to this branch: `commit` itself, or a merge. */
  mergeCommit: string;
  pullRequest?: number;
  /** Undefined if GitHub was not asked. */
  approvers?: Approval[];
}
