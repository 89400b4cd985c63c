import { formatCount } from '../util/text.js';
import { escapeMarkup, toPlainLine } from './escape.js';
import { type OutlineItem, type ReportOutline, TABLE_HEADER } from './outline.js';

const MAX_ITEMS = 500;
const MAX_DIFFS = 50;

// XML does not allow lone surrogates, U+FFFE or U+FFFF.
const escapeText = (raw: string): string => escapeMarkup(toPlainLine(raw)).replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
const renderInline = (raw: string): string => escapeText(raw).replace(/`([^`]+)`/g, '<code>$1</code>');
const renderElement = (name: string, content: string): string => `<${name}>${content}</${name}>`;
const renderRow = (cell: string, cells: readonly string[]) =>
  renderElement('tr', cells.map((each) => renderElement(cell, renderInline(each))).join(''));
const renderOverflow = (count: number, noun: string) =>
  count > 0 ? renderElement('p', `… and ${formatCount(count, `more ${noun}`)}.`) : '';

const renderParagraphs = (mark: string, items: readonly OutlineItem[]): string[] => [
  ...items
    .slice(0, MAX_ITEMS)
    .map((item) =>
      renderElement(
        'p',
        mark +
          (item.label ? `${renderElement('strong', `${escapeText(item.label)}:`)} ` : '') +
          renderInline(item.text),
      ),
    ),
  renderOverflow(items.length - MAX_ITEMS, 'item'),
];

/** Renders the report in Confluence's storage format, which is XHTML. */
export function toConfluence(
  { headline, errors, alerts, warnings, rows, facts, diffs }: ReportOutline,
  link: string,
): string {
  const body = [renderRow('th', TABLE_HEADER), ...rows.slice(0, MAX_ITEMS).map((cells) => renderRow('td', cells))];
  return [
    renderElement('p', renderElement('strong', escapeText(headline))),
    ...renderParagraphs('❌ ', errors),
    ...renderParagraphs('⚠️ ', [...alerts, ...warnings]),
    rows.length > 0 ? renderElement('table', renderElement('tbody', body.join(''))) : '',
    renderOverflow(rows.length - MAX_ITEMS, 'change'),
    ...renderParagraphs('', facts),
    ...diffs
      .slice(0, MAX_DIFFS)
      .map(
        ({ title, lines }) =>
          renderElement('h3', renderInline(title)) + renderElement('pre', lines.map(escapeText).join('\n')),
      ),
    renderOverflow(diffs.length - MAX_DIFFS, 'text'),
    renderElement('p', `<a href="${escapeText(link).replaceAll('"', '&quot;')}">The change on GitHub</a>`),
  ].join('');
}
