import { posix } from 'node:path';
import { parseCommands, parseScriptLines } from '../../markdown/shell.js';
import { type Entry, normalizeEntryKey } from '../../model/entry.js';
import { listMemoryPaths } from '../../model/memory-paths.js';
import type { HitRecord } from '../../store/load/hit-files.js';
import { escapeRegExp } from '../../util/text.js';
import { toIsoDate, type IsoDateTime } from '../../util/time.js';
import type { ReferenceIndex } from '../reference-index.js';
import { normalizeLogPath, type Checkouts, findProjectRoot, resolveActionLocation } from './checkouts.js';
import { isPlausibleDate, mergeNewestRanges } from './coverage.js';
import { findLatestDate } from './hit-records.js';
import { type AgentAction, type InjectionEvent, parseLogLine } from './log-events.js';
import { TraceIndex } from './trace-index.js';

interface Session {
  /** The initial and the current working directory. */
  start?: string;
  cwd?: string;
  /** The last tool call accessed a memory file. It and the messages after it quote entries without using them. */
  isOnMemory: boolean;
}

const MAX_DIRECTORIES = 8;

/** Collects hits from agent logs. It stores only keys and dates, so log text cannot leak into hit files. */
export class LogHitCollector {
  private readonly checkouts: Checkouts;
  private readonly today: IsoDateTime;

  private readonly index: TraceIndex;
  private readonly memoryNames: RegExp;
  private readonly times = new Map<Entry, number>();
  private readonly days = new Set<IsoDateTime>();

  constructor(referenceIndex: ReferenceIndex, checkouts: Checkouts, today: IsoDateTime) {
    this.checkouts = checkouts;
    this.today = today;
    this.index = new TraceIndex(referenceIndex);
    const { files, directories } = listMemoryPaths(referenceIndex.store.config);
    const toAlternation = (names: string[]) => names.map(escapeRegExp).join('|');
    // Match the memory directories only at the root: src/memories/ is code.
    this.memoryNames = new RegExp(
      `${toAlternation(files)}|(?<![\\w-]/|\\w)(${toAlternation(directories)})/|(^|[\\s;&])memprune `,
      'i',
    );
  }

  /** With `requireLocalSession`, skips the log if its session started outside this repository. */
  async readLog(lines: AsyncIterable<string>, requireLocalSession: boolean): Promise<void> {
    const session: Session = { isOnMemory: false };
    for await (const line of lines) {
      const { time, cwd, events } = parseLogLine(line);
      if (cwd) session.cwd = normalizeLogPath(cwd);
      if (session.cwd && !session.start) {
        if (requireLocalSession && findProjectRoot(session.cwd, this.checkouts) === undefined) return;
        session.start = session.cwd;
      }
      if (Number.isNaN(time) || events.length === 0 || !isPlausibleDate(toIsoDate(time), this.today)) continue;
      for (const event of events)
        if (event.kind === 'injected') this.recordInjection(event, time);
        else this.recordAction(event, session, time);
    }
  }

  /** Undefined if the logs contained no tool call and no hit. */
  get record(): HitRecord | undefined {
    const hits = Object.fromEntries([...this.times].map(([{ key }, time]) => [key, toIsoDate(time)]));
    const span = mergeNewestRanges([...this.days].map((day) => ({ from: day, to: day })));
    const to = span?.to ?? findLatestDate(Object.values(hits));
    return to === undefined ? undefined : { from: span?.from, to, hits };
  }

  /** Every request receives the general entries, so only task-specific and named entries count as hits. */
  private recordInjection({ task, keys, named }: InjectionEvent, time: number): void {
    const forTask = this.index
      .findByKeys(keys)
      .filter(({ task_types }) => task_types.includes(normalizeEntryKey(task)));
    this.recordHit([...forTask, ...this.index.findByKeys(named)], time);
  }

  private recordAction(action: AgentAction, session: Session, time: number): void {
    const location = resolveActionLocation(action, session, this.checkouts);
    if (!location) return;
    const { directory, relativizePaths } = location;
    const text = relativizePaths(action.text);
    const directories = listWorkingDirectories(action.kind === 'ran' ? text : '', directory);
    if (action.kind !== 'said') {
      // Only tool calls mark a day as covered: a log with messages alone may use an unknown tool call format.
      this.days.add(toIsoDate(time));
      const subject = action.file === undefined ? text : relativizePaths(action.file);
      this.recordHit(this.index.findTopicEntries(subject, directories), time);
      session.isOnMemory = this.memoryNames.test(subject);
    }
    // Of `cat CLAUDE.md && npm test`, the second command still counts.
    const parts = session.isOnMemory
      ? listCommands(action)
          .map(relativizePaths)
          .filter((command) => !this.memoryNames.test(command))
      : [text];
    for (const part of parts)
      for (const entries of this.index.findTracedEntries(part, directories)) this.recordHit(entries, time);
  }

  private recordHit(entries: readonly Entry[] | undefined, time: number): void {
    if (entries)
      for (const entry of entries) if (time > (this.times.get(entry) ?? -Infinity)) this.times.set(entry, time);
  }
}

const listCommands = ({ kind, text }: AgentAction): string[] =>
  (kind === 'ran' ? parseScriptLines(text) : [])
    .flatMap(({ code }) => parseCommands(code))
    .map((words) => words.map((word) => word.text).join(' '));

/** Returns the directories that relative paths in `script` may start from: `start`, and each `cd` target. */
function listWorkingDirectories(script: string, start: string): string[] {
  const targets = Array.from(script.matchAll(/\bcd +["']? ?([\w./-]{1,200})/g), ([, target = '']) => target);
  return [start, ...targets.slice(0, MAX_DIRECTORIES).flatMap((target) => [target, posix.join(start, target)])].filter(
    Boolean,
  );
}
