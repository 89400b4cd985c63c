// The model that the planner works on. hand-written.ts and entries.ts each build it from their source.
import type { Entry } from '../../model/entry.js';
import type { Size } from '../../model/size.js';
import type { StoreEditor } from '../../store/edit/store-editor.js';
import type { Store } from '../../store/load/store.js';
import type { OutlineSection } from '../../store/render/pointers/segments.js';

/** Why a section cannot move. */
export type PinReason =
  | 'opening'
  | 'commands'
  | 'kept'
  | 'protected'
  | 'pointer'
  | 'marker-block'
  | 'unclosed-fence'
  | 'links'
  | 'import'
  | 'reverted'
  | 'ignored'
  | 'excluded';

export interface SourceSection extends OutlineSection {
  /** The lines that stay below its pointer if it moves. */
  copiedLines: readonly string[];
  /** A link leads to its heading, which therefore stays. */
  isLinked: boolean;
  pin?: PinReason;
  /** The entries that move with it. Empty for hand-written text. */
  entries: readonly Entry[];
  /** Added to its need score, for priority and recent use. */
  bonus: number;
  /** The evidence, if agents' logs show that it is unused. */
  disuse?: string;
}

export interface ScoredSection extends SourceSection {
  /** Its position in the document. */
  index: number;
  /** With its heading and the files that it imports. */
  size: Size;
  copiedSize: Size;
  /** The estimated probability that an ordinary task needs it. */
  need: number;
}

/** Consecutive sections that move together. */
export type SectionRun = [ScoredSection, ...ScoredSection[]];

export interface PlannedTopic {
  name: string;
  path: string;
  document: MemoryDocument;
  runs: [SectionRun, ...SectionRun[]];
  /** The directory that it is about, if it also loads by path. */
  directory?: string;
}

/** The hand-written text of one file, or the entries that are generated into one. */
export interface MemoryDocument {
  /** The files that have this text. */
  paths: readonly string[];
  /** The directory that it applies to. '' is the root. */
  home: string;
  sections: ScoredSection[];
  /** Whether an agent that reads it can load a topic by path. */
  supportsPathRules: boolean;
  /** Returns `store` as it would be after these moves, for measuring. */
  preview: (store: Store, topics: readonly PlannedTopic[]) => Store;
  /** Carries out `moved`, and pins the sections of `declined`. */
  write: (editor: StoreEditor, moved: readonly PlannedTopic[], declined: readonly PlannedTopic[]) => void;
}

export const listTopicSections = ({ runs }: Pick<PlannedTopic, 'runs'>): ScoredSection[] => runs.flat();

export const mustKeepHeading = ({ isLinked, copiedLines }: SourceSection): boolean =>
  isLinked || copiedLines.length > 0;
