import {
  findCell,
  getTextAfter,
  getTextBefore,
  type InstructionLine,
  type LineSpan,
  toMatchSpan,
} from '../text/lines.js';
import { isExample, mayDescribeHistory } from '../text/wording.js';

/** A number and what it counts: "37 agents", "19-table schema", "Skills (12)". */
export interface CountMention {
  span: LineSpan;
  /** The number and its noun, as written. */
  phrase: string;
  count: number;
  /** The noun's modifiers and the noun, in the plural and in lower case. */
  words: string[];
  noun: string;
  isMinimum: boolean;
  isApproximate: boolean;
}

export const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const MIN_COUNT = 3;
const NUMBER = `(?<![\\w.,#$/:=–-])(?<number>\\d{1,3}(?:,\\d{3})+|\\d{1,5}|${NUMBER_WORDS.slice(MIN_COUNT).join('|')})\\+?`;
const ANY_NUMBER = new RegExp(`\\d|${NUMBER_WORDS.slice(MIN_COUNT).join('|')}`, 'i');
const MODIFIER = '(?!(?:of|for|in|to|and|or|the|with|more|new|other|per|is|are)\\b)[a-z][\\w-]* ';
const CHINESE_NOUNS: Record<string, string> = {
  测试文件: 'test files',
  测试: 'tests',
  工具: 'tools',
  表: 'tables',
  文件: 'files',
  模块: 'modules',
  技能: 'skills',
  行: 'lines',
};
const FORMS = [
  `${NUMBER}\\*{0,2} (?<nouns>(?:${MODIFIER}){0,2}?[a-z]{2,}[^\\Wsu]s)\\b(?!-)`,
  `${NUMBER}-(?<nouns>table|tool|package|crate|service|file|line)\\b`,
  `(?<nouns>\\b(?:[a-z]+ )?[a-z]{3,}s)\\*{0,2} \\(${NUMBER}(?: total\\b|(?=[),]))`,
  `(?<nouns>\\b(?:test files|tests|tables))\\*{0,2}(?::\\*{0,2}| \\|) \\*{0,2}${NUMBER}(?=\\*{0,2}(?: passing| total| [(|]|$))`,
  `${NUMBER} ?[个张]?(?<nouns>${Object.keys(CHINESE_NOUNS).join('|')})`,
].map((form) => new RegExp(form, 'dgi'));

/** "At most 5 files", "Step 3 tests" and "launch 4 agents" count nothing that exists. */
const LIMIT_PREFIX =
  /(\b(max\w*|min\w*|most|least|to|under|below|than|top|first|last|next|every|each|per|step|phase|level|tier|exceeds?|within|limit\w*|add(s|ed)?|keep|only|by|launch|spawn|start|use|if|when|unless)|[<>≤≥第]|最多|至少|超过)\W{0,3}$/i;
const UNIT =
  /^(\w*seconds|minutes|hours|days|weeks|months|years|times|characters|chars|spaces|bytes|tokens|words|levels|retries|attempts)$/;

export function extractCounts(line: InstructionLine): CountMention[] {
  if (!ANY_NUMBER.test(line.text)) return [];
  const matches = FORMS.flatMap((form) => [...line.text.matchAll(form)]).map((match) => ({
    span: toMatchSpan(line, match, 'number'),
    nouns: match.groups?.nouns ?? '',
    phrase: match[0],
  }));
  const cell = findCell(line, /^(tests|files|lines)$/i);
  if (cell && /^\d[\d,]*$/.test(cell.text))
    matches.push({ span: cell, nouns: cell.title, phrase: line.text.slice(0, cell.start + cell.text.length) });
  return matches.flatMap(({ span, nouns, phrase }) => {
    const words = (CHINESE_NOUNS[nouns] ?? nouns).toLowerCase().replace(/s?$/, 's').split(' ');
    const noun = words.at(-1) ?? '';
    const count = Number(span.text.replaceAll(',', '')) || NUMBER_WORDS.indexOf(span.text.toLowerCase());
    const before = getTextBefore(span, 20);
    if (
      count < MIN_COUNT ||
      UNIT.test(noun) ||
      LIMIT_PREFIX.test(before) ||
      /^\S* \S+ (per|each|max)\b/.test(getTextAfter(span))
    )
      return [];
    if (isExample(span) || mayDescribeHistory(span)) return [];
    const isMinimum = getTextAfter(span, 1) === '+' || /\bover $/i.test(before);
    // The length of a file changes daily, so it is never read as exact.
    const isApproximate = noun === 'lines' || /(~|≈|\b(about|around|roughly|approximately|nearly) )$/i.test(before);
    return { span, phrase, count, words, noun, isMinimum, isApproximate };
  });
}
