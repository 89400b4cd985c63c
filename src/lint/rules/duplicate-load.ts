import type { InstructionFile, Loader } from '../../instructions/files.js';
import { countSharedLines, indexLines } from '../../instructions/line-overlap.js';
import { isCheckable, type PlainFile, toInstruction } from '../../instructions/plain-file.js';
import { listLoadedCopies, loadRootFilesForAllAgents } from '../../instructions/sessions.js';
import { type Agent, AGENTS } from '../../model/agents.js';
import { getBaseName } from '../../model/file-tree.js';
import type { Problem } from '../../model/finding.js';
import { canRepeat } from '../../model/instruction.js';
import { locateSetting } from '../../store/load/config.js';
import { deduplicate, memoizeByIdentity } from '../../util/collections.js';
import { formatCount, formatPartialList, splitLines, stripBom } from '../../util/text.js';
import { applyGeneration } from '../footprint.js';
import { selectReportedItem, type StoreContext } from '../rule.js';

/** Two files are copies if they share at least this part of the shorter one. */
const MIN_SHARED_RATIO = 0.5;
/** Fewer shared lines are an intentional reminder, unless they are the whole file. */
const MIN_SHARED_LINES = 3;

export default function checkDuplicateLoads(context: StoreContext): Problem[] {
  if (context.isPartial) return [];
  const checkedPaths = new Set(context.plainFiles.map(({ path }) => path));
  const files = loadRootFilesForAllAgents(applyGeneration(context.store, context.generation()));
  return AGENTS.filter((agent) => isInUse(agent, context)).flatMap((agent) => {
    const loaded = files.filter((file) => checkedPaths.has(file.path) && listLoadedCopies(file, agent).length > 0);
    return [reportRepeatedEntries, reportRepeatedImports, reportCopies].flatMap((report) =>
      report(agent, loaded, context),
    );
  });
}

/** An AGENTS.md does not show which agents a team uses. */
const isInUse = (agent: Agent, { instructionFiles }: StoreContext): boolean =>
  instructionFiles.some(({ loaders }) =>
    loaders.some((each) => each.agent === agent && each.kind !== 'prompt' && getBaseName(each.via) !== 'AGENTS.md'),
  );

function reportRepeatedEntries(agent: Agent, files: InstructionFile[], context: StoreContext): Problem[] {
  const outputs = context.generation().outputs.filter((output) => files.some(({ path }) => path === output.path));
  const entrySets = outputs.map(({ fragments }) => new Set(fragments.flatMap(({ entry }) => entry ?? [])));
  const overlapping = outputs.filter((_, index) =>
    entrySets.some((other, otherIndex) => otherIndex !== index && !entrySets[index]?.isDisjointFrom(other)),
  );
  if (overlapping.length === 0) return [];
  const paths = formatPartialList(
    overlapping.map(({ path }) => path),
    5,
  );
  const message = `${agent.name} loads the same entries from ${paths}. Keep one of these targets, or make the other main files symlinks to one.`;
  return [{ ...locateSetting(context.snapshot, ['targets']), keys: [], subject: agent.name, message }];
}

function reportRepeatedImports(agent: Agent, files: InstructionFile[], { plainFiles }: StoreContext): Problem[] {
  // `@AGENTS.md` in CLAUDE.md is the documented setup for Claude Code. Only `audit` shows what it costs Copilot CLI.
  const isAvoidable = ({ via, depth }: Loader) => depth === 0 || via !== 'CLAUDE.md';
  const repeated = files.flatMap((file) => {
    const copies = listLoadedCopies(file, agent).filter(isAvoidable);
    return copies.length > 1 ? { path: file.path, copies: copies.sort((a, b) => a.depth - b.depth) } : [];
  });
  // The imports of a repeated file repeat with it, so only the outermost file is reported.
  const [outermost] = repeated.sort((a, b) => (a.copies[0]?.depth ?? 0) - (b.copies[0]?.depth ?? 0));
  if (!outermost) return [];
  const { path, copies } = outermost;
  const importers = deduplicate(copies.flatMap(({ via, depth }) => (depth > 0 ? via : [])));
  const source = plainFiles.find(({ loaders }) =>
    loaders.some(({ via, depth }) => depth === 0 && via === importers.at(-1)),
  );
  const lineIndex = splitLines(stripBom(source?.text ?? '')).findLastIndex(
    (line) => line.includes('@') && line.includes(getBaseName(path)),
  );
  const byName = copies[0]?.depth === 0 ? 'by its name, and ' : '';
  const message = `${agent.name} loads ${path} ${copies.length} times: ${byName}through imports in ${formatPartialList(importers)}. Remove this import.`;
  return [{ file: source?.path ?? path, line: Math.max(1, lineIndex + 1), keys: [], subject: agent.name, message }];
}

/** Reports hand-written copies that `near-duplicate` does not compare. */
function reportCopies(agent: Agent, files: InstructionFile[], { plainFiles, change }: StoreContext): Problem[] {
  const loaded = plainFiles.filter(isCheckable).filter((file) => files.some(({ path }) => path === file.path));
  const pairs = loaded.flatMap((later, index) =>
    loaded.slice(0, index).flatMap((earlier) => {
      const sharedCount = countCopiedLines(earlier, later);
      return sharedCount > 0 ? { paths: [earlier.path, later.path] as const, sharedCount } : [];
    }),
  );
  const [largest, ...others] = pairs.sort((a, b) => b.sharedCount - a.sharedCount);
  if (!largest) return [];
  const { paths, sharedCount } = largest;
  const more = others.length > 0 ? `, and ${formatCount(others.length, 'more such pair')}` : '';
  const message = `${agent.name} loads both ${paths.join(' and ')}, which share ${formatCount(sharedCount, 'line')}${more}. Keep the text in one file, or make the copy a symlink.`;
  return [{ file: selectReportedItem(paths, (path) => path, change), line: 1, keys: [], subject: agent.name, message }];
}

const getLines = memoizeByIdentity(({ handWritten }: PlainFile) => indexLines(handWritten));

function countCopiedLines(a: PlainFile, b: PlainFile): number {
  if (canRepeat(toInstruction(a), toInstruction(b))) return 0;
  const shorterCount = Math.min(getLines(a).size, getLines(b).size);
  const sharedCount = countSharedLines(getLines(a), getLines(b));
  return sharedCount >= Math.max(MIN_SHARED_RATIO * shorterCount, Math.min(MIN_SHARED_LINES, shorterCount))
    ? sharedCount
    : 0;
}
