import { deduplicate } from '../util/collections.js';
import { computeShortHash, isBlank, splitLines, trimBlankLines } from '../util/text.js';

/** The title and body of a pull request. */
export interface PullText {
  title: string;
  body: string;
}

/** Distinguishes the bot's text in a body from what people added. */
interface BodyLayout {
  /** The first and last line of the bot's text. */
  start: number;
  end: number;
  isBotLine: (line: string, index: number) => boolean;
  isBotTitle: (title: string) => boolean;
}

const BEGIN = '<!-- memprune:text -->';

/** The end marker lists the hash of the bot's title and, if they fit, of each line that the bot wrote. */
const END = /^<!-- memprune:end-of-text (\S+) -->$/;

const TAG = /<!-- memprune:.*?-->/g;
const BOX = /^[-*] \[[ xX]\] /;

/** GitHub accepts 65,536 characters, which must also hold people's notes. */
const MAX_LENGTH = 62_000;

/** Returns four characters, which do not depend on whether a box is ticked. */
const hashLine = (line: string): string =>
  Buffer.from(computeShortHash(line.trim().replace(BOX, '')), 'hex').toString('base64');

/** Returns `current` with the bot's text replaced. Keeps a title that a person chose and each line that they wrote. */
export function replaceBotText({ title, body }: PullText, current: PullText = { title, body: '' }): PullText {
  const lines = splitLines(current.body);
  const { start, end, isBotLine, isBotTitle } =
    parseMarkedLayout(lines) ?? parseVersion1Layout(lines) ?? createFallbackLayout(lines);
  // A note between the bot's lines moves below them, because the adjacent line may have been removed.
  const notes = lines
    .filter((line, index) => index >= start && index <= end && (isBlank(line) || !isBotLine(line, index)))
    .map((line) => (line.match(TAG) ? line.replace(TAG, '').replace(BOX, '- ') : line))
    .filter((line, index, all) => !isBlank(line) || !isBlank(all[index - 1] ?? ''));
  const lineHashes = deduplicate(splitLines(body).map(hashLine)).join('');
  const digests = hashLine(title) + (body.length + lineHashes.length <= MAX_LENGTH ? lineHashes : '');
  const parts = [
    lines.slice(0, start),
    [BEGIN, body, '', `<!-- memprune:end-of-text ${digests} -->`],
    notes,
    lines.slice(end + 1),
  ];
  return {
    title: isBotTitle(current.title) ? title : current.title,
    body: parts
      .map((part) => trimBlankLines(part).join('\n'))
      .filter(Boolean)
      .join('\n\n'),
  };
}

function parseMarkedLayout(lines: readonly string[]): BodyLayout | undefined {
  const end = lines.findIndex((line) => END.test(line.trimEnd()));
  if (end < 0) return undefined;
  const [titleHash, ...lineHashes] = END.exec(lines[end]?.trim() ?? '')?.[1]?.match(/.{4}/g) ?? [];
  const digests = new Set(lineHashes);
  return {
    start: Math.max(
      0,
      lines.findIndex((line) => line.trimEnd() === BEGIN),
    ),
    end,
    isBotLine: (line) => digests.size === 0 || digests.has(hashLine(line)),
    isBotTitle: (title) => hashLine(title) === titleHash,
  };
}

// Version 1.0 wrote no end marker, so its prune and regenerate pull requests are known by their wording.
const VERSION_1_START = /^(<!-- memprune:prune -->|The generated files differ from the entries)/;
const VERSION_1_END = /^(If checks here wait for approval|<!-- memprune:plan )/;
const VERSION_1_LINE =
  /^(- \[.\] `.*-->$| {2}> |\*\*Untick a box|\*\*(Task types affected|[^*]*[./][^*]*|Visible use|History|Hits have stopped|Waiting for a later run):\*\* |### Needs a person|---$|Closing this pull request declines)/;
const VERSION_1_TITLE = /^memprune: (archive|keep) [\d,]+ entr(y|ies)(, keep \d+)?$/;

function parseVersion1Layout(lines: readonly string[]): BodyLayout | undefined {
  const start = lines.findIndex((line) => VERSION_1_START.test(line));
  const end = lines.findIndex((line) => VERSION_1_END.test(line));
  if (start < 0 || end < start) return undefined;
  const list = lines.indexOf('### Needs a person');
  return {
    start,
    end,
    isBotLine: (line, index) =>
      index === start ||
      index === end ||
      VERSION_1_LINE.test(line) ||
      (list >= 0 && index > list && line.startsWith('- ')),
    isBotTitle: (title) => VERSION_1_TITLE.test(title),
  };
}

/** For a body whose end marker was deleted: only lines that end in a tag, such as boxes, count as the bot's. */
const createFallbackLayout = (lines: readonly string[]): BodyLayout => ({
  start: 0,
  end: lines.length - 1,
  isBotLine: (line) => /<!-- memprune:.*-->\s*$/.test(line),
  isBotTitle: () => false,
});
