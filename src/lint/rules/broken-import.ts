import { getImportFormat, readResolvedFile } from '../../instructions/files.js';
import { findImports, resolveImportPath } from '../../instructions/imports.js';
import type { Block } from '../../markdown/blocks.js';
import { findCodeSpans, maskSpans } from '../../markdown/inline.js';
import { type Agent, AGENTS, CLAUDE_CODE, GEMINI_CLI } from '../../model/agents.js';
import type { Problem } from '../../model/finding.js';
import { findTextRange, getLineLocation, type Instruction } from '../../model/instruction.js';
import { formatCount } from '../../util/text.js';
import type { TextContext } from '../rule.js';

/** An `@name` in prose. */
interface Mention {
  name: string;
  /** The 0-based line in the passage. */
  line: number;
  /** The text of that line or table cell before the `@` and after `name`. */
  before: string;
  after: string;
}

/** `replacement` replaces `source`, which starts at the `@` and defaults to the mention. */
type Defect = { message: string; replacement?: string; source?: string };

/** An agent that expands the imports of a text, with the number of imports that lead to the text. */
type Importer = { agent: Agent; depth: number };

/** Each mention parses its line again, so this keeps the time linear. */
const MAX_MENTIONS_PER_LINE = 20;
const MENTION = /(?<![\p{L}\p{N}\\@/.-])@((?:[\p{L}\p{N}_./~-]|\\ )*[\p{L}\p{N}])/gu;

/** An import of a missing file is a `stale-reference`. */
export default async function checkBrokenImports(context: TextContext): Promise<Problem[]> {
  const filesByPath = new Map(context.instructionFiles.map((file) => [file.path, file]));
  const reported = new Set<string>();

  function resolve({ linkDirectory }: Instruction, name: string) {
    const path = resolveImportPath(linkDirectory, name.replaceAll('\\ ', ' '));
    return path === undefined ? undefined : readResolvedFile(context.snapshot, path);
  }

  function findDefect(text: Instruction, mention: Mention): Defect | undefined {
    const loaders = filesByPath.get(text.file)?.loaders;
    const importers = loaders?.filter(getImportFormat) ?? listEntryImporters(text);
    const target = resolve(text, mention.name);
    const isForGemini = importers.some(({ agent }) => agent === GEMINI_CLI);
    if (!target) return isForGemini ? describeReplacedWords(mention, (name) => !resolve(text, name)) : undefined;
    const hasLoader = (agent: Agent) => filesByPath.get(target.path)?.loaders.some((each) => each.agent === agent);
    if (importers.length === 0) {
      const agent = loaders?.find(({ kind }) => kind === 'main')?.agent;
      return agent && !hasLoader(agent) ? describeUnsupportedImport(mention, agent) : undefined;
    }
    // The file is not missed if another import loads it, and the first fix makes any later one needless.
    const failing = importers.find(({ agent }) => !hasLoader(agent));
    const defect =
      failing && !reported.has(target.path) ? describeFailedImport(mention, failing, importers) : undefined;
    if (defect) reported.add(target.path);
    return defect;
  }

  return (await context.texts()).flatMap((text) =>
    text.passage.blocks.flatMap(findMentions).flatMap((mention) => {
      const defect = findDefect(text, mention);
      if (!defect) return [];
      const { name, line, before, after } = mention;
      const range = findTextRange(text, line, defect.source ?? `@${name}`, {
        around: `${before}@${name}${after}`,
        offset: before.length,
      });
      const fix = range && defect.replacement !== undefined ? { range, text: defect.replacement } : undefined;
      const keys = text.entry ? [text.entry.key] : [];
      return { ...getLineLocation(text, line), range, fix, keys, subject: name, message: defect.message };
    }),
  );
}

/** Topic files, including those of on-demand entries, are read with a tool, which expands no imports. */
const listEntryImporters = ({ agents = [CLAUDE_CODE.name], entry, linkedFrom }: Instruction): Importer[] =>
  linkedFrom !== undefined || entry?.load === 'on-demand'
    ? []
    : AGENTS.flatMap((agent) => (agent.imports && agents.includes(agent.name) ? { agent, depth: 0 } : []));

function findMentions({ kind, text, cells, line }: Block): Mention[] {
  if (kind === 'code' || kind === 'html' || !text.includes('@')) return [];
  return (cells ?? [text]).flatMap((part) => {
    const masked = maskSpans(part, findCodeSpans(part));
    let end = -1;
    return part.split('\n').flatMap((source, offset) => {
      const matches = masked.slice(end + 1, (end += source.length + 1)).matchAll(MENTION);
      return Array.from(matches.take(MAX_MENTIONS_PER_LINE), ({ 1: name = '', index }) => ({
        name,
        line: line + offset,
        before: source.slice(0, index),
        after: source.slice(index + 1 + name.length),
      }));
    });
  });
}

function isImportedBy({ imports }: Agent, { name, before, after }: Mention, written = `@${name}`): boolean {
  const line = `${before.trimStart()}${written}${after}`;
  return findImports(line, imports?.syntax).some(({ text }) => text === name.replaceAll('\\ ', ' '));
}

function describeFailedImport(mention: Mention, { agent, depth }: Importer, importers: Importer[]): Defect | undefined {
  const reference = `@${mention.name}`;
  const prefix = `${agent.name} does not load \`${reference}\``;
  const maxDepth = agent.imports?.maxDepth ?? 0;
  if (depth >= maxDepth)
    return { message: `${prefix}: it follows only ${maxDepth} nested imports. Import the file from an earlier one.` };
  // The syntax is valid, so the agent's settings or the config exclude the file.
  if (isImportedBy(agent, mention)) return undefined;
  const replacement = [`**${reference}**`, `${reference} `].find((written) =>
    importers.every((each) => isImportedBy(each.agent, mention, written)),
  );
  const action = replacement?.startsWith('*') ? `Write \`${replacement}\`` : 'Put whitespace on both sides';
  const message = `${prefix}, because of the characters next to it. ${action}, or drop the \`@\` if the file need not load in every session.`;
  return { message, replacement };
}

/** An import on its own line is meant to be expanded. Within a sentence it is also a readable reference. */
function describeUnsupportedImport({ name, before, after }: Mention, agent: Agent): Defect | undefined {
  if (before + after !== '') return undefined;
  return {
    message: `${agent.name} does not expand imports, so it gets only the text \`@${name}\`. Use a symlink, or a sentence that tells the agent to read the file.`,
  };
}

/** Reports all words of a line that Gemini CLI takes for missing files, at the first of them. */
function describeReplacedWords(
  { name, before, after }: Mention,
  isMissing: (name: string) => boolean,
): Defect | undefined {
  const line = `${before}@${name}${after}`;
  const starts = findImports(line, 'gemini').flatMap(({ text, start }) => {
    const word = text.replace(/[^\p{L}\p{N}]{1,9}$/u, '');
    return isMissing(word) && !/\.md\b/.test(word) ? start : [];
  });
  if (starts[0] !== before.length) return undefined;
  const end = Math.max(before.length + name.length, starts.at(-1) ?? 0) + 1;
  const replacement = starts.map((start, index) => `\\${line.slice(start, starts[index + 1] ?? end)}`).join('');
  const more = starts.length > 1 ? ` and ${formatCount(starts.length - 1, 'more word')}` : '';
  const message = `Gemini CLI takes \`@${name}\`${more} for an import, and replaces it with an error comment. Escape the \`@\` with a backslash.`;
  return { message, replacement, source: line.slice(before.length, end) };
}
