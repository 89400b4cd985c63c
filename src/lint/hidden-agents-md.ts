import { posix } from 'node:path';
import type { InstructionFile } from '../instructions/files.js';
import { findImports } from '../instructions/imports.js';
import { findUniqueLines, indexLines } from '../instructions/line-overlap.js';
import { isTemplateDirectory } from '../instructions/plain-file.js';
import { readAgentSettings } from '../instructions/settings.js';
import { CLAUDE_CODE } from '../model/agents.js';
import { getBaseName, getParentDirectory } from '../model/file-tree.js';
import { createLineRange, type Problem } from '../model/finding.js';
import { createLazyGetter } from '../util/collections.js';
import { formatPartialList, isBlank, splitLines, stripBom } from '../util/text.js';
import type { TextContext } from './rule.js';

/** A CLAUDE.md that mentions AGENTS.md, and has at most this many lines of text, only points to it. */
const MAX_POINTER_LINES = 5;
/** An AGENTS.md with a smaller share of its own lines is a copy, which `drifted-copy` checks. */
const MIN_UNIQUE_RATIO = 0.3;

const FILE_NAME = /(?<![\w-])AGENTS\.md\b/;
/** A link to AGENTS.md that is labelled with its name, a code span with that name, or the bare name. */
const REPLACEABLE_MENTION =
  /\[[`*]{0,2}[./]*AGENTS\.md[`*]{0,2}\]\([./]*AGENTS\.md\)|`@?[./]*AGENTS\.md`|(?<![\w/@([`-])[./]*AGENTS\.md(?![\w\]#`])/;
const READ_INSTRUCTION = /\b(read|follow|see|refer|consult)\b/i;
const RESERVATION = /\b(not|never|ignore|sync|codex|only)\b|n['’]t\b/i;
/** Text that tells the agent to read the AGENTS.md of a subdirectory. */
const NESTED_FILE_HINT =
  /(nested|scoped|nearest|closest|each|every|own|local|director|folder|\*\/).{0,60}AGENTS\.md|AGENTS\.md`? files/i;

/** Reports each AGENTS.md whose rules Claude Code misses, because a CLAUDE.md disables its fallback. */
export function findHiddenAgentsFiles(context: TextContext): Problem[] {
  const { instructionFiles, snapshot } = context;
  const claudeFiles = instructionFiles.filter(isLoadedByClaude);
  const candidates = instructionFiles.flatMap((file) => {
    const loader = file.loaders.find(({ via, depth }) => depth === 0 && getBaseName(via) === 'AGENTS.md');
    if (!loader || isLoadedByClaude(file) || isTemplateDirectory(loader.directory)) return [];
    return readAgentSettings(snapshot).isExcluded(CLAUDE_CODE, loader.via) ? [] : { file, directory: loader.directory };
  });
  const claudeLines = createLazyGetter(() => new Map(claudeFiles.flatMap(({ text }) => [...indexLines(text)])));
  const nestedPaths: string[] = [];
  const problems = candidates.flatMap(({ file, directory }) => {
    const lines = indexLines(file.text);
    if (findUniqueLines(lines, claudeLines()).length <= MIN_UNIQUE_RATIO * lines.size) return [];
    const main = claudeFiles.find(({ loaders }) =>
      loaders.some((each) => each.agent === CLAUDE_CODE && each.kind === 'main' && each.directory === directory),
    );
    if (!main && !/(^|\/)(\.|examples?\b|samples?\b|skills\b)/.test(directory)) nestedPaths.push(file.path);
    return main ? reportBesideMainFile(file, main, context) : [];
  });
  return [...problems, ...reportNestedFiles(nestedPaths, claudeFiles)];
}

const isLoadedByClaude = ({ loaders }: InstructionFile): boolean =>
  loaders.some(({ agent, kind }) => agent === CLAUDE_CODE && kind !== 'prompt');

function reportBesideMainFile(hidden: InstructionFile, main: InstructionFile, context: TextContext): Problem[] {
  const reference = `@${posix.relative(`/${getParentDirectory(main.path)}`, `/${hidden.path}`)}`;
  const lines = splitLines(stripBom(context.plainFiles.find(({ path }) => path === main.path)?.handWritten ?? ''));
  const lineIndex = lines.findIndex((line) => FILE_NAME.test(line) && !/^(#|<!--)/.test(line));
  const line = lines[lineIndex] ?? '';
  const isPointer =
    lineIndex >= 0 && lines.filter((each) => !isBlank(each) && !each.startsWith('#')).length <= MAX_POINTER_LINES;
  // An AGENTS.md that refers to CLAUDE.md supplements it for other agents.
  if (hidden.text.includes('CLAUDE.md') && !isPointer && !READ_INSTRUCTION.test(line)) return [];
  const message = `Claude Code does not load ${hidden.path}, because ${main.path} exists and does not import it. Add \`${reference}\` to ${main.path}${line && ': a link or a mention loads nothing'}.`;
  const problem = { keys: [], subject: hidden.path, message };
  if (lineIndex < 0) return [{ ...problem, file: hidden.path, line: 1 }];

  const mention = REPLACEABLE_MENTION.exec(line);
  const range = mention ? createLineRange(lineIndex + 1, mention.index, mention[0].length) : undefined;
  const fixedText = lines
    .with(
      lineIndex,
      line.replace(REPLACEABLE_MENTION, () => reference),
    )
    .join('\n');
  const isCertain =
    isPointer && !RESERVATION.test(line) && findImports(fixedText).some(({ text }) => `@${text}` === reference);
  const fix = range && isCertain ? { range, text: reference } : undefined;
  return [{ ...problem, file: main.path, line: lineIndex + 1, range, fix }];
}

/** Reports `paths` that have no CLAUDE.md beside them, if the team shares its root AGENTS.md with Claude Code. */
function reportNestedFiles(paths: readonly string[], claudeFiles: readonly InstructionFile[]): Problem[] {
  const rootFiles = claudeFiles.filter(({ loaders }) => loaders[0].directory === '');
  const isRootShared = rootFiles.some(({ loaders }) => loaders.some(({ via }) => via === 'AGENTS.md'));
  const unmentioned = paths.filter((path) => !rootFiles.some(({ text }) => text.includes(path)));
  const [file] = unmentioned;
  if (file === undefined || !isRootShared || rootFiles.some(({ text }) => NESTED_FILE_HINT.test(text))) return [];
  const message = `Claude Code does not load ${formatPartialList(unmentioned)}, because a CLAUDE.md above disables its AGENTS.md fallback. Add a CLAUDE.md that contains \`@AGENTS.md\` in the same directory.`;
  return [{ file, line: 1, keys: [], subject: 'nested AGENTS.md', message }];
}
