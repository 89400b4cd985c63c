import { LIST_ITEM } from '../../markdown/units.js';
import type { Config } from '../../model/config.js';
import { getExpiry, type Entry } from '../../model/entry.js';
import { formatHeading, getHeadingLevel } from '../../model/headings.js';
import { isNegation } from '../../model/scope.js';
import { trimBlankLines } from '../../util/text.js';
import { formatDateTime } from '../../util/time.js';

export const HEADING = /^(#{1,6})[ \t]+(\S.*)$/;
const BLOCK_START = /^(#{1,6}[ \t]|```|~~~|[>|]|<!--)/;

/** Returns the label that gives the scope, task types and expiry of `entry`, or '' if it always applies. */
export function formatLabel(entry: Entry, config: Config): string {
  const formatScopes = (isNegated: boolean) =>
    entry.scope
      .flatMap((scope) => (isNegation(scope) === isNegated ? `\`${scope.replace(/^!/, '')}\`` : []))
      .join(', ');
  const [inside, outside] = [formatScopes(false), formatScopes(true)];
  const end = getExpiry(entry, config);
  const parts = [
    inside && `in ${inside}`,
    outside && `not in ${outside}`,
    entry.task_types.length > 0 && `for ${entry.task_types.join(', ')} tasks`,
    end && `until ${formatDateTime(end)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `_(${parts.join('; ')})_` : '';
}

const isBullet = ({ title, bullet }: Pick<Entry, 'title' | 'bullet'>, content: string): boolean =>
  !title && bullet !== false && !LIST_ITEM.test(content) && !BLOCK_START.test(content);

/** Returns the lines of `entry` in a generated file. Its content is not escaped, so that an `@import` keeps working. */
export function renderBody(entry: Entry, config: Config): string[] {
  const label = formatLabel(entry, config);
  const lines = entry.content.split('\n');
  if (isBullet(entry, entry.content))
    return lines.map((line, index) => (index === 0 ? `- ${label && `${label} `}${line}` : line && `  ${line}`));
  const heading = entry.title ? [...formatHeading(entry, entry.title, entry.section.length), ''] : [];
  return [...heading, ...(label ? [label, ''] : []), ...lines];
}

/** Returns the content that renders as `lines`, if they are one plain bullet. */
export function parseBulletContent(lines: readonly string[]): string | undefined {
  const content = lines.map((line) => line.slice(2)).join('\n');
  const isOneItem = lines.every((line, index) => (index === 0 ? /^- \S/ : /^( {2}|\s*$)/).test(line));
  return isOneItem && isBullet({}, content) ? content : undefined;
}

export interface HeadingLine {
  level: number;
  text: string;
  /** `#` to `######`, or the setext underline. */
  mark: string;
  lineCount: number;
}

/** Parses the heading that `lines` start with, in either form that `formatHeading` writes. */
export function parseHeadingLine([first = '', second = '']: readonly string[]): HeadingLine | undefined {
  const [, mark, text] = HEADING.exec(first) ?? [];
  if (mark && text) return { level: mark.length, text: text.trim(), mark, lineCount: 1 };
  if (!/^(=+|-+)\s*$/.test(second) || !/^\S/.test(first) || LIST_ITEM.test(first) || BLOCK_START.test(first))
    return undefined;
  return { level: getHeadingLevel(second), text: first.trim(), mark: second.trim(), lineCount: 2 };
}

/** The inverse of `renderBody`. Returns undefined if `body` lacks `label`, or the heading that `hasTitle` calls for. */
export function parseBody(
  body: readonly string[],
  { hasTitle, bullet, content }: Pick<Entry, 'bullet' | 'content'> & { hasTitle: boolean },
  label: string,
): { title?: string; content: string } | undefined {
  const heading = hasTitle ? parseHeadingLine(body) : undefined;
  if (hasTitle && !heading) return undefined;
  const [first = '', ...rest] = trimBlankLines(body.slice(heading?.lineCount));
  if (isBullet({ title: heading?.text, bullet }, content)) {
    const prefix = label ? `- ${label} ` : '';
    if (!first.startsWith(prefix)) return undefined;
    const lines = [label ? `- ${first.slice(prefix.length)}` : first, ...rest];
    return { content: parseBulletContent(lines) ?? lines.join('\n') };
  }
  if (label && first.trim() !== label) return undefined;
  return { title: heading?.text, content: (label ? trimBlankLines(rest) : [first, ...rest]).join('\n') };
}
