import { FenceTracker } from '../../markdown/fences.js';
import type { LineRange } from '../../markdown/range.js';
import { normalizeLines } from '../../model/markers.js';
import { deduplicate, groupBy } from '../../util/collections.js';
import { type BaseText, indexByMarker } from './base-texts.js';
import { isTextAt, type ParsedBlock } from './parse-block.js';

interface UnchangedTexts {
  matches: Map<BaseText, LineRange>;
  /** For each line of the block, whether a match covers it. */
  isClaimed: boolean[];
  /** The texts that are nowhere in the block unedited. */
  missing: BaseText[];
}

/** Finds each of `texts` that is in `block` unedited: below its marker, or else anywhere outside code. */
export function matchUnchangedTexts(block: ParsedBlock, texts: readonly BaseText[]): UnchangedTexts {
  const { lines } = block;
  const matches = new Map<BaseText, LineRange>();
  const isClaimed = lines.map(() => false);
  const superseded = new Set<BaseText>();
  const claimRange = (text: BaseText, from: number) => {
    const to = from + (text.body?.length ?? 0);
    matches.set(text, { from, to });
    isClaimed.fill(true, from, to);
  };

  const marked = texts.flatMap((text) => (text.hasMarker && text.marker ? { ...text.marker, text } : []));
  const unedited = marked.filter(
    ({ text: { body }, from, to }) => body && from + body.length <= to && isTextAt(block, from, body),
  );
  for (const { text, from } of unedited) if (text.fragment) claimRange(text, from);
  const findTextAt = createTextFinder(
    texts.filter((text) => !matches.has(text)),
    lines,
    (text, { from, to }) => !matches.has(text) && !isClaimed.slice(from, to).includes(true),
  );
  const uneditedTexts = new Set(unedited.map(({ text }) => text));
  for (const { text, from } of marked.filter((each) => !each.text.fragment)) {
    // The file and the entry may have received the same edit, of which the marker knows nothing.
    const minLength = uneditedTexts.has(text) ? (text.body?.length ?? 0) : 0;
    const current = findTextAt(from, (each) => each.fragment && !each.hasMarker && !each.isInTopic);
    if (current?.body && current.body.length >= minLength) {
      claimRange(current, from);
      superseded.add(text);
    } else if (minLength > 0) claimRange(text, from);
  }

  const markedAt = indexByMarker(texts);
  const fences = new FenceTracker();
  let enclosing = { length: 0, lines: new Set<string>() };
  lines.forEach((line, from) => {
    const text = markedAt.get(from);
    const body = text && (matches.has(text) ? [] : (text.body ?? []));
    if (body) enclosing = { length: body.length, lines: new Set(body) };
    const isInFence = fences.unclosed !== undefined;
    fences.isCode(line);
    if (isInFence || isClaimed[from]) return;
    // "- Be brief." in an edited list is a line of that list, even if another entry has just that text.
    const isEnclosed = (each: BaseText) => enclosing.lines.has(line) && enclosing.length !== each.body?.length;
    const found = findTextAt(from, (each) => !superseded.has(each) && !isEnclosed(each));
    if (found) claimRange(found, from);
  });
  return { matches, isClaimed, missing: texts.filter((text) => !matches.has(text) && !superseded.has(text)) };
}

/** Returns a lookup of the longest of `texts` that starts at an index of `lines`. */
function createTextFinder(
  texts: readonly BaseText[],
  lines: readonly string[],
  isAvailable: (text: BaseText, range: LineRange) => boolean,
) {
  const byBody = groupBy(texts, ({ body = [] }) => normalizeLines(body));
  const lengthsByFirstLine = new Map(
    [...groupBy(texts, ({ body }) => body?.[0]?.trimEnd())].map(([line, group]) => [
      line,
      deduplicate(group.map(({ body = [] }) => body.length)).sort((a, b) => b - a),
    ]),
  );
  return (from: number, accepts: (text: BaseText) => unknown): BaseText | undefined =>
    (lengthsByFirstLine.get(lines[from]?.trimEnd() ?? '') ?? [])
      .values()
      .flatMap((length) =>
        (byBody.get(normalizeLines(lines.slice(from, from + length))) ?? [])
          .values()
          .filter((text) => isAvailable(text, { from, to: from + length })),
      )
      .find(accepts);
}
