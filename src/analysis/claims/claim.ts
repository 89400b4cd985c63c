import type { Instruction } from '../../model/instruction.js';
import type { CommitStamp, PathHistory } from '../../model/path-history.js';
import type { BreakingChange, FileCondition } from '../../repository/breaking-change.js';
import type { Repository, RepositoryIndex } from '../../repository/repository-index.js';
import type { MemoryHistory } from './memory-history.js';
import type { InstructionLine, LineSpan } from './text/lines.js';

/** Something that a line states about the repository. */
export interface Claim {
  /** The characters that state it, which a fix replaces. */
  span: LineSpan;
  /** Identifies the finding across edits of the line. */
  subject: string;
  /** Words that must accompany `span` for an older text to make the same claim, such as "Node" for "18". */
  qualifier?: string;
  /** The files and directories that decide it, if known. A revision in which none differs is not examined. */
  paths?: readonly string[];
}

/** Whether a claim is true at one revision. */
export interface Resolution {
  /** 'approximate' is true only by a loose reading, as for a path that matches the end of a longer one. */
  state: 'holds' | 'approximate' | 'fails' | 'unknown';
  /** The file, directory or glob that makes it true. */
  path?: string;
  /** Whether a version of the file at `path` makes it true. If given, the pipeline finds the breaking change. */
  test?: FileCondition['test'];
}

export const FAILS = { state: 'fails' } as const;
export const UNKNOWN = { state: 'unknown' } as const;

/** The evidence that a claim held after it was written, and fails now. */
export interface StaleProof<R extends Resolution = Resolution> {
  current: R;
  earlier: R;
  earlierIndex: RepositoryIndex;
  /** Whether `earlierIndex` is the commit that wrote the claim. */
  isAtOrigin: boolean;
  change?: BreakingChange;
}

/** What is wrong with a claim. */
export interface Diagnosis extends CommitStamp {
  message: string;
  /** Findings with the same cause are reported together. */
  cause?: string;
  /** The only successor, which holds now. The pipeline decides whether it becomes a fix. */
  replacement?: string;
  /** The characters to report and replace, if not the claim's span. */
  span?: LineSpan;
  pathHistory?: PathHistory;
  isMinor?: boolean;
}

export interface ResolvedClaim<C extends Claim = Claim, R extends Resolution = Resolution> {
  claim: C;
  current: R;
}

/** Checks one kind of claim. */
export interface Checker<C extends Claim = Claim, R extends Resolution = Resolution> {
  extract(): C[];
  /** Returns a resolution for each of `claims`. An earlier `index` gets only claims that do not hold now. */
  resolve(claims: readonly C[], index: RepositoryIndex): R[];
  /** A cheap test that spares the dating of a claim that cannot have held. */
  mayHaveHeld?(claim: C): boolean;
  diagnose(claim: C, proof: StaleProof<R>): Diagnosis | undefined;
  /** Diagnoses a claim that never held, if its form leaves no doubt. `peers` are the claims of the same instruction. */
  diagnoseUnproven?(claim: C, current: R, peers: readonly ResolvedClaim<C, R>[]): Diagnosis | undefined;
}

/** The instructions to check, and the repository to check them against. */
export interface ClaimContext {
  repository: Repository;
  memoryHistory: MemoryHistory;
  instructions: readonly Instruction[];
  /** The lines of the instructions that were written for this project, without samples and third-party prompts. */
  listOwnLines: () => readonly InstructionLine[];
  /** The files that may define a name, main source first. The memory's own files are excluded. */
  listCodeFiles: () => readonly string[];
  /** In a review, returns the index of the base. */
  getBase: () => RepositoryIndex | undefined;
}

export type CheckerFactory<C extends Claim = Claim, R extends Resolution = Resolution> = (
  context: ClaimContext,
) => Checker<C, R>;

export interface Verdict<C extends Claim = Claim> extends ResolvedClaim<C> {
  /** Set if the claim is stale. Its `replacement` is then safe to apply. */
  diagnosis?: Diagnosis;
}

export const DEFAULT_HINT = 'Correct it or remove it.';

/** Returns "in abc1234 on 2026-11-02", or "in this change" for a change that has no commit yet. */
export const formatStamp = ({ commit, day = '' }: CommitStamp = {}): string =>
  commit ? `in ${commit.slice(0, 7)} on ${day}` : 'in this change';
