// A prune copies a topic's binding rules below its pointer. In hand-written files nothing syncs the two copies.
import type { PlainFile } from '../instructions/plain-file.js';
import { parseSections } from '../markdown/sections.js';
import { getBaseName } from '../model/file-tree.js';
import type { Problem } from '../model/finding.js';
import { collectWords, computeWordSimilarity, toLineSignature } from '../sync/similarity.js';
import { splitLines, stripBom, truncateToLine } from '../util/text.js';

const MIN_SIMILARITY = 0.75;
const MIN_WORD_COUNT = 4;

const listSignatures = (lines: readonly string[]) =>
  lines.map((line, index) => ({ line: index + 1, text: toLineSignature(line), words: collectWords([line]) }));

/** Reports each line below a pointer to `topic` that is nearly, but not exactly, a line of `topic`. */
export function findDriftedRules(topic: PlainFile): Problem[] {
  const main = topic.linkedFrom;
  if (!main) return [];
  const mainLines = splitLines(stripBom(main.handWritten));
  const copies = parseSections(mainLines).flatMap(({ from, to }) => {
    const pointerOffset = mainLines.slice(from, to).findIndex((line) => line.includes(getBaseName(topic.path)));
    const start = from + pointerOffset + 1;
    if (pointerOffset < 0) return [];
    return listSignatures(mainLines.slice(start, to)).map((copy) => ({ ...copy, line: copy.line + start }));
  });
  const originals = listSignatures(splitLines(stripBom(topic.handWritten)));
  const [copyTexts, originalTexts] = [copies, originals].map((lines) => new Set(lines.map(({ text }) => text)));
  const uncopied = originals.filter(({ text }) => !copyTexts?.has(text));
  return copies.flatMap(({ line, text, words }) => {
    if (originalTexts?.has(text) || words.size < MIN_WORD_COUNT) return [];
    const original = uncopied.find((each) => computeWordSimilarity(words, each.words) >= MIN_SIMILARITY);
    if (!original) return [];
    const message = `This rule differs from its copy at ${topic.path}:${original.line}, “${truncateToLine(original.text, 100)}”. Make them equal, or delete that copy.`;
    return { file: main.path, line, keys: [], subject: `${topic.path} ${truncateToLine(text, 40)}`, message };
  });
}
