import type { Block } from '../../../markdown/blocks.js';
import type { InlineSpan } from '../../../markdown/inline.js';
import { isShellBlock } from '../../../markdown/shell.js';
import type { Instruction } from '../../../model/instruction.js';
import { hasKnownExtension } from '../../../repository/file-kinds.js';
import { groupBy, memoizeByIdentity } from '../../../util/collections.js';
import { type InstructionLine, isVerbatim, listInlines, listLines, maskLine } from '../text/lines.js';
import { extractFromCommandLine, extractFromScript } from './commands.js';
import { MAX_MENTION_LENGTH, type Mention } from './mention.js';
import { parseTree } from './trees.js';

const PLAIN_LANGUAGE = /^(text|txt|plain|plaintext|tree|ascii|none)$/i;
const COMMAND_OR_WORD = /\b(?<command>(?:npm|pnpm|yarn|bun) run [\w:-]+)|[\w.~$@<{/\\][\w.~$@<>{}/\\*+[\]-]*/g;
/** Most prose has none of these characters, and is skipped cheaply. */
const MAY_MENTION = /[`/@]|\.\w| run |\][(:]/;

/** Lists the paths, links, tasks and directory trees of `instruction`. */
export const listMentions = memoizeByIdentity((instruction: Instruction): Mention[] =>
  [...groupBy(listLines(instruction), ({ block }) => block)].flatMap(([block, lines]) =>
    extractFromBlock(block, lines),
  ),
);

/** Source code is skipped, because its paths belong to the example. */
function extractFromBlock(block: Block, lines: InstructionLine[]): Mention[] {
  const isCode = block.kind === 'code';
  if (isCode && !isShellBlock(block) && !PLAIN_LANGUAGE.test(block.language ?? '')) return [];
  const tree = isVerbatim(block) ? parseTree(lines) : undefined;
  if (tree) return [tree];
  return isCode ? extractFromScript(block, lines) : lines.flatMap(extractFromProse);
}

function extractFromProse(line: InstructionLine): Mention[] {
  if (!MAY_MENTION.test(line.text)) return [];
  // Code in a link's label is the link's title, and need not be a path.
  const inlines = listInlines(line).filter((inline, index, all) => inline.start >= (all[index - 1]?.end ?? -Infinity));
  const prose = maskLine(line);
  const inProse = [...prose.matchAll(COMMAND_OR_WORD)].flatMap(({ 0: word, index: start, groups }): Mention[] => {
    if (!MAY_MENTION.test(word) || word.length > MAX_MENTION_LENGTH) return [];
    // The last star of `*docs/*` closes the emphasis that the first one opens.
    const text = stripPunctuation(prose[start - 1] === '*' ? word.replace(/\*+\W*$/, '') : word);
    if (groups?.command) return extractFromCommandLine({ line, start, text });
    return text.includes('/') || hasKnownExtension(text) ? [{ form: 'word', span: { line, start, text } }] : [];
  });
  return [...inlines.flatMap((inline) => extractFromInline(line, inline)), ...inProse];
}

function extractFromInline(line: InstructionLine, { kind, text, start, textStart, textEnd }: InlineSpan): Mention[] {
  if (text.length > MAX_MENTION_LENGTH) return [];
  const toSpan = (from: number, to: number) => ({ line, start: from, text: line.text.slice(from, to) });
  if (kind === 'import') return [{ form: kind, target: text, span: toSpan(start, textEnd) }];
  if (kind === 'link') {
    const [, opening = '', label] =
      /^(\[[`*]*)([^`*\]]+)[`*]*\]\($/.exec(start < 0 ? '' : line.text.slice(start, textStart)) ?? [];
    const labelSpan = label === undefined ? undefined : { line, start: start + opening.length, text: label };
    return [{ form: kind, target: text, span: toSpan(textStart, textEnd), label: labelSpan }];
  }
  if (kind !== 'code') return [];
  const span = { line, start: textStart + text.search(/\S|$/), text: text.trim() };
  if (/\s/.test(span.text)) return extractFromCommandLine(span);
  return /[./]/.test(span.text) ? [{ form: 'code', span }] : [];
}

const stripPunctuation = (word: string): string => word.replace(/(?<!\/)[.:*\]]{1,6}$|(?<=\/)(\*\*)?\.?$/, '');
