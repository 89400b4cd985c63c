import { type Passage, parsePassage } from '../markdown/blocks.js';
import { countFrontMatterLines } from '../markdown/front-matter.js';
import { EVERYONE } from '../model/audience.js';
import { getParentDirectory } from '../model/file-tree.js';
import type { Instruction } from '../model/instruction.js';
import { memoizeByIdentity, deduplicate } from '../util/collections.js';
import { LIMITS } from '../util/limits.js';
import { formatNumber, isBlank, splitLines, stripBom } from '../util/text.js';
import type { Loader } from './files.js';

/** An instruction file that is not part of the store. */
export interface PlainFile {
  path: string;
  text: string;
  /** The text with the generated block replaced by blank lines, because its entries are checked instead. */
  handWritten: string;
  /** Empty for a file that agents open with a tool, such as a topic file. */
  loaders: readonly Loader[];
  /** For a hand-written topic file, the file that links to it. */
  linkedFrom?: PlainFile;
}

export const TOO_LONG_MESSAGE = `It has more than ${formatNumber(LIMITS.checkedCharacters)} characters, too many to check. Shorten it, or list it under \`exclude\` in the config.`;

// Blank lines, such as those that replace a generated block, do not count.
export const isWithinLimit = ({ handWritten }: PlainFile): boolean =>
  handWritten.replace(/\n+/g, '\n').length <= LIMITS.checkedCharacters;

export const isCheckable = (file: PlainFile): boolean => isWithinLimit(file) && !isBlank(file.handWritten);

/** A template describes another project: `templates/app/CLAUDE.md` may name a `src/` that does not exist here. */
export const isTemplateDirectory = (directory: string): boolean =>
  /(^|\/)[\w.-]*(templates?|scaffolds?|boilerplates?|starters?)(\/|$)/i.test(directory);

export const listAgentNames = (loaders: readonly Loader[]): string[] | undefined =>
  loaders.length > 0 ? deduplicate(loaders.map(({ agent }) => agent.name)).sort() : undefined;

/** Parses `text` without its front matter, keeping the line numbers. */
export function parseFilePassage(text: string): Passage {
  const lines = splitLines(stripBom(text));
  return parsePassage(lines.fill('', 0, countFrontMatterLines(lines)).join('\n'));
}

export const toInstruction = memoizeByIdentity((file: PlainFile): Instruction => {
  const { path, text, handWritten, linkedFrom } = file;
  const { loaders } = linkedFrom ?? file;
  const memoryLoaders = loaders.filter(({ kind }) => kind !== 'prompt');
  const scopes = (memoryLoaders.length > 0 ? memoryLoaders : loaders).map(({ scope }) => scope);
  const directory = (memoryLoaders[0] ?? loaders[0])?.directory ?? '';
  return {
    file: path,
    fileText: text,
    passage: parseFilePassage(handWritten),
    audience: scopes.some(({ length }) => length === 0) ? EVERYONE : { ...EVERYONE, scope: deduplicate(scopes.flat()) },
    agents: listAgentNames(loaders),
    directory,
    linkDirectory: getParentDirectory(path),
    kind: file.loaders.find(({ depth }) => depth === 0)?.kind,
    linkedFrom: linkedFrom?.path,
    isPrompt: (loaders.length > 0 && memoryLoaders.length === 0) || isTemplateDirectory(directory),
  };
});
