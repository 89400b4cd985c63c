import { escapeHiddenCharacters } from '../util/hidden-characters.js';

const ZERO_WIDTH_SPACE = '&#8203;';
const ENTITIES: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Escapes `text` for Slack, or for the content of an XML element. */
export const escapeMarkup = (text: string): string => text.replace(/[&<>]/g, (mark) => ENTITIES[mark] ?? mark);

/** Converts `text` to one line without control characters, for a terminal or a log. */
export const toPlainLine = (text: string): string =>
  escapeHiddenCharacters(text).replace(/[\r\n\f\u2028\u2029]+/g, ' ');

/** GitHub's runner executes `::` at the start of a line, and `##[` anywhere in it. */
export const escapeWorkflowCommands = (text: string): string =>
  text.replace(/(?<=^|[\r\n])([^\S\r\n]*):(?=:)/g, '$1:\u200B').replaceAll('##[', '#\u200B#[');

/** Serializes `data` so that the JSON holds no workflow command and parses to the same value. */
export const toJson = (data: unknown): string => JSON.stringify(data, null, 2).replaceAll('##[', '#\\u0023[');

/** Escapes markup, mentions, issue references and links in `text`. */
function escapeProse(text: string): string {
  return text
    .replace(
      /[&<>\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|@|#(?=\d)|gh-(?=\d)|:(?=\/\/)|www(?=\.)/giu,
      (mark) => (/^[@#:gw]/i.test(mark) ? mark + ZERO_WIDTH_SPACE : (ENTITIES[mark] ?? `\\${mark}`)),
    )
    .replace(/^[-+#=]/, '\\$&');
}

/** Converts `text` to one line of Markdown in which only code spans are still markup. */
export function escapeInlineMarkdown(text: string): string {
  const parts = toPlainLine(text).split(/(`[^`]{1,300}`)/);
  let [markdown, prose] = ['', ''];
  parts.forEach((part, index) => {
    // A pipe ends a table cell even inside code, and two spans that touch would read as one longer delimiter.
    const isCode = index % 2 === 1 && !/[|<]/.test(part) && (parts[index + 1] !== '' || index + 2 === parts.length);
    // A span that cannot stay code is escaped together with its neighbours, with which it may form a link.
    if (!isCode) prose += index % 2 === 1 ? part.slice(1, -1) : part;
    else [markdown, prose] = [markdown + escapeProse(prose) + part, ''];
  });
  return markdown + escapeProse(prose);
}

/** Returns a code block whose fence is longer than any run of backticks in `lines`. */
export function formatCodeBlock(lines: readonly string[], language: string): string {
  const text = lines.map(toPlainLine).join('\n');
  const longest = (text.match(/`+/g) ?? []).reduce((maxLength, run) => Math.max(maxLength, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
