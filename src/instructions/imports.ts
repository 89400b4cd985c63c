import { posix } from 'node:path';
import { parseDocumentSpans } from '../markdown/inline.js';
import { parseNodes } from '../markdown/nodes.js';
import type { ImportFormat } from '../model/agents.js';
import { isOutsideRoot } from '../model/snapshot.js';
import { splitLines, stripBom } from '../util/text.js';

/** An `@path` that an agent tries to expand. */
export interface ImportReference {
  /** The path as the agent reads it, without the `@`. */
  text: string;
  /** The offset of the `@`, not counting a BOM. */
  start: number;
}

const MAY_IMPORT = /(?<![a-z\d])@/i;

/** Returns the imports in `markdown`. The agents' syntaxes differ; scripts/conformance checks each against its CLI. */
export const findImports = (markdown: string, syntax: ImportFormat['syntax'] = 'claude'): ImportReference[] =>
  MAY_IMPORT.test(markdown) ? PARSERS[syntax](stripBom(markdown)) : [];

/** Claude Code parses Markdown, and tolerates trailing ASCII punctuation only after `.md` or an anchor. */
function findClaudeImports(markdown: string): ImportReference[] {
  return parseDocumentSpans(markdown, MAY_IMPORT).flatMap(({ kind, text, start, end, punctuation = '' }) => {
    const label = kind === 'link' ? /^\[@([^\s\]]+)\]/.exec(markdown.slice(start, end))?.[1] : undefined;
    if (label !== undefined) return { text: label, start: start + 1 };
    const isTerminated = punctuation === '' || (/\.md$/i.test(text) && /^[.,:;!?)\]]+$/.test(punctuation));
    return kind === 'import' && isTerminated && /^[\w./~]/.test(text) ? { text, start } : [];
  });
}

/** Gemini CLI reads up to the next whitespace, and skips only text between backticks. */
const findGeminiImports = (markdown: string): ImportReference[] =>
  Array.from(maskBackticks(markdown).matchAll(/(?<!\S)@([./a-z]\S*)/gi), ({ 1: text = '', index }) => ({
    text,
    start: index,
  }));

/** Copilot CLI reads up to whitespace or a quote, drops trailing punctuation, and requires a dot or slash. */
function findCopilotImports(markdown: string): ImportReference[] {
  const matches = maskBackticks(maskFences(markdown)).matchAll(/(?<![a-z\d])@([^\s'"`]+)/gi);
  return Array.from(matches, ({ 1: path = '', index }) => ({
    text: path.replace(/[.,:;!?)\]]{1,9}$/, ''),
    start: index,
  })).filter(({ text }) => /[./]/.test(text));
}

const PARSERS = { claude: findClaudeImports, copilot: findCopilotImports, gemini: findGeminiImports };

const maskBackticks = (text: string): string => text.replace(/(`{1,9})[^]*?\1/g, ({ length }) => '`'.repeat(length));

function maskFences(markdown: string): string {
  const lines = splitLines(markdown);
  for (const { code, from, to } of parseNodes(lines).flatMap(({ literals }) => literals))
    for (let index = from; code && index < to; index++) lines[index] = ' '.repeat(lines[index]?.length ?? 0);
  return lines.join('\n');
}

/** Resolves the import `written` against `directory`. Undefined if it leads out of the project. */
export function resolveImportPath(directory: string, written: string): string | undefined {
  const path = posix.join(directory, written);
  return /^[~/]/.test(written) || isOutsideRoot(path) ? undefined : path;
}
