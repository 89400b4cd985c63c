// Reads a pointer back from a generated file. pointers/ writes them.
import { getBaseName } from '../../model/file-tree.js';
import { stripHeadingNumber } from '../../util/text.js';
import type { Topic } from './topics.js';

/** The heading above the pointers to topics that have no heading of their own. */
export const INDEX_HEADING = 'Read the file before you work on its topic';

/** Strips the number, emoji, emphasis and links: "3. 🚀 **Releasing**:" gives "Releasing". */
export const stripHeadingDecoration = (heading: string): string =>
  stripHeadingNumber(heading.replace(/\p{Extended_Pictographic}|\uFE0F|\u200D|\u20E3|\*/gu, '').trim())
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/(^|\s)@/g, '$1')
    .replace(/[:：]$/, '') || heading;

/** The destination of a link to a Markdown file. */
export const TOPIC_DESTINATION = /(?<=\]\()(?:[^\s()\\#]|\\.)+\.md(?:#[^\s()]*)?(?=\))/;
/** The index line of 2.0: "- Releasing (Tags): `memories/topics/releasing.md`". */
const INDEX_LINE = /^[-*+] (\S.*): `([^`]+\.md)`$/;
/** A pointer that has no text after its link. The capture says when to read the topic. */
const SHORT_POINTER =
  /^(?:[-*+] )?(.+?)(?:(?:[,:] read|[，：]请阅读) \[[^\]]*\]\(\S+\)[.。]|：? \[[^\]]*\]\(\S+\) を読んでください。)$/;
/** The link of a generated pointer, in each language. A capture is the topic's destination. */
export const POINTER_LINK =
  /(?:[,:] read|[，：]请阅读) \[[^\]\n]*\]\(([^\s#]+\.md)[#)]|\]\(([^\s#]+\.md)\S* を読んでください。/;

const joinLines = (lines: readonly string[]): string => lines.join(' ').replace(/\s+/g, ' ').trim();

/** Whether `lines` have the form of a generated pointer. */
export const isPointerText = (lines: readonly string[]): boolean =>
  lines.length === 1 && [INDEX_LINE, POINTER_LINK].some((form) => form.test(joinLines(lines)));

/**
 * Returns the `when` that renders as the reworded pointer `lines`: the words before "read", or else the whole text with
 * its link. Returns undefined if the text no longer names the file of `topic`.
 */
export function parsePointer(lines: readonly string[], topic: Pick<Topic, 'path'>): string | undefined {
  const text = joinLines(lines);
  const [, indexText, indexPath] = INDEX_LINE.exec(text) ?? [];
  if (indexPath === topic.path) return indexText;
  const [path = ''] = TOPIC_DESTINATION.exec(text)?.[0].split('#') ?? [];
  const name = path.replace(/^(\.\.?\/)+/, '').replaceAll('%20', ' ');
  if (getBaseName(name) !== getBaseName(topic.path) || !topic.path.endsWith(name)) return undefined;
  return SHORT_POINTER.exec(text)?.[1] ?? text.replace(/^[-*+] /, '');
}
