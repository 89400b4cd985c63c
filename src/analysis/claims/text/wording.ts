/** Tests for the wording that history cannot judge, from the strongest sign of a non-claim to the weakest. */
import type { Block } from '../../../markdown/blocks.js';
import { splitSentences } from '../../../markdown/sentences.js';
import { isForbiddingLabel, isProhibition } from '../../../model/prohibition.js';
import { memoizeByIdentity } from '../../../util/collections.js';
import { escapeRegExp } from '../../../util/text.js';
import * as cues from './cues.js';
import {
  findCell,
  getSentence,
  getTextAfter,
  getTextBefore,
  isVerbatim,
  type LineSpan,
  maskCode,
  maskLine,
} from './lines.js';

/** "v2.1.0: added …", "2026-03-01 …" and Spec Kit's "Go 1.21 (003-web-ui)". */
const LOG_ENTRY = /^\W{0,6}(?:v\d+\.\d+|\d+\.\d+\.\d+|20\d\d-\d\d-\d\d)(?!.*\((?:current|latest)\))|\(\d{3}-[\w-]+\)$/i;
/** "at tag `v1.0.0`", "in commit 4f2a9c1", "on the `1.x` branch" and `git show v1:a.ts`. */
const PINNED_REVISION =
  /\b(?:tag(?:ged)?|as of|(?:at|in|on) release) \W?v?\d|\b(?:at|in) \W?v\d+\.\d|\b(?:commit|at|revision) \W?(?=[a-f]*\d)[\da-f]{7,40}\b|\b(?:on|in) the (?!\W?(?:main|master|default|current|same|feature)\b)\S+ (?:branch|tag)\b|\bgit (?:checkout|show|restore|log|cat-file)\b[^`§]*(?: -- |\S:|--source\S* \S* ?)[^`§]*§/i;
/** "not ESLint/Prettier", "never call `eval`" and "instead of npm". */
const NEGATION =
  /(?:\b(?:not|no|never|don['’]t|avoid|without|instead of|(?:prefer|use)\b.*\bover|unlike|than|\d[x×]|vs\.?)(?: (?:use|\w+ing|run|call|add|import|from|link|to|the|a|an|any))*|不要(?:使?用)?|禁止(?:使?用)?|而不是|而非)[\s*_`]*(?:(?:[\w@./()-]+(?: [\w-]+)?|the \w+ `[^`]+)[`*]*(?:, | ?\/ ?|,? n?or |、)[`*]*){0,4}$/i;
/** "Do not add a cache (`CartCache`)" is true while none exists. */
const FORBIDDEN_ADDITION =
  /\b(?:not|never|don['’]t|avoid)\W{1,3}(?:re-?)?(?:add|stor|creat|introduc|maintain|bring)\w*\b(?!.* (?:in|to|under) $)/i;
const BAD_EXAMPLE = /❌|^\W*(?:bad|wrong|incorrect|before|old|don['’]t|avoid|anti-?patterns?)\W*(?:$|[-:(])/i;
/** A comma between two names continues a list, and does not end a clause. */
const CLAUSE_END = /[;；]|,\s(?!(?:and |or )?(?:§|$))|(?<!§),\s|，|(?<!§)、| \| |\s[-–—]\s(?!§|$)/;
/** "Run `make seed` in `billing-api`". Repositories usually have names of several words, and directories of one. */
const IN_OTHER_REPOSITORY = /^`? (in|inside|within) (the )?`\w+[-_][\w-]+\/?`/;
const MAX_LABEL_LENGTH = 120;
const MAX_LABEL_WORDS = 4;

const getClause = (span: LineSpan): string => getSentence(span).before.split(CLAUSE_END).at(-1) ?? '';

/** Returns the next few words after `span` and any parentheses, the only parts of the rest that describe it. */
function getRemarks(span: LineSpan): string {
  const { after } = getSentence(span);
  return [/^[\s\S]{0,40}\w*/.exec(after)?.[0], ...(after.match(/[(（][^()（）]*/g) ?? [])].join(' ');
}

/** Lists the nearest heading and the last sentence of the lead-in, or of the paragraph above a table. */
const listLabels = memoizeByIdentity(({ kind, headings, leadIn }: Block): string[] =>
  [headings.at(-1), (kind === 'row' ? leadIn?.leadIn : leadIn)?.text].map(
    (text = '') => splitSentences(maskCode(text.slice(-300))).findLast((sentence) => /\S/.test(sentence)) ?? '',
  ),
);

const isLogBlock = memoizeByIdentity((block: Block): boolean => {
  const { headings, leadIn, text, kind } = block;
  // The first of several headings is usually the project's name.
  const titles = [
    ...headings.slice(headings.length > 1 ? 1 : 0),
    kind === 'heading' ? text : '',
    listLabels(block)[1] ?? '',
  ];
  return (
    titles.some((title) => title.length < MAX_LABEL_LENGTH && cues.LOG_HEADING.test(maskCode(title))) ||
    [text, leadIn?.text, ...headings.slice(-2)].some((each = '') => LOG_ENTRY.test(each.slice(0, 300)))
  );
});

/** Whether the text is about another revision than the current one, so that no change of the code makes it false. */
export function isHistorical(span: LineSpan): boolean {
  const { rawBefore, rawAfter, after } = getSentence(span);
  return (
    isLogBlock(span.line.block) ||
    PINNED_REVISION.test(`${rawBefore}§${rawAfter}`) ||
    cues.STATED_ABSENCE.test(after) ||
    (span.line.block.kind !== 'code' && cues.HISTORY_EVENT.test(getClause(span)))
  );
}

/** Whether the text names `span` to warn against it. */
export function isNegated(span: LineSpan): boolean {
  const { rawBefore, before, after } = getSentence(span);
  const { block, text } = span.line;
  const isForbidding = (label: string) =>
    BAD_EXAMPLE.test(label) ||
    (label.trim().split(/\s+/).length <= MAX_LABEL_WORDS && isForbiddingLabel(label) && !cues.MODIFICATION.test(label));
  if (text.includes('❌') || listLabels(block).some(isForbidding)) return true;
  if (block.kind === 'code') return isForbidding(before) || isForbidding(after);
  return NEGATION.test(rawBefore.slice(-100)) || FORBIDDEN_ADDITION.test(before);
}

/** Whether the sentence may describe an earlier state, which a new name or value would falsify. */
export function mayDescribeHistory(span: LineSpan): boolean {
  const { before, after } = getSentence(span);
  return [cues.HISTORY_EVENT, cues.HISTORY_QUALIFIER].some((cue) => cue.test(`${before} ${after}`));
}

/** Whether the sentence may be about another time, revision or project, so that a fix could make it false. */
export function isFixDoubtful(span: LineSpan): boolean {
  const { before, after, rawBefore } = getSentence(span);
  const { headings } = span.line.block;
  // The word before a version is its own label, as in "version 1.2" or "v1.2".
  const prose = `${before.replace(/(version\W*|\bv)$/i, '')} § ${after.replace(/^[\w.]+/, '')}`;
  return (
    mayDescribeHistory(span) ||
    /\bgit \w+ .* -- /.test(rawBefore) ||
    [prose, headings.length > 1 ? (headings.at(-1) ?? '') : ''].some(
      (text) => cues.OTHER_REVISION.test(text) || cues.OTHER_PROJECT.test(text),
    )
  );
}

/** Whether a value applies only under some condition, as in "for debugging" or "do not upgrade". */
export function isConditionalValue(span: LineSpan): boolean {
  const { before, after } = getSentence(span);
  return cues.VALUE_CONDITION.test(`${before} ${after}`);
}

/** Whether a sentence that was written while `span` was absent may be saying so. */
export function mayDescribeAbsence(span: LineSpan): boolean {
  const { before, after, rawAfter } = getSentence(span);
  const { block, offset } = span.line;
  const clause = getClause(span);
  // A paragraph that announces a removal goes on to name what was removed.
  const earlierText = isVerbatim(block)
    ? ''
    : block.text.slice(Math.max(0, offset + span.start - 600), offset + span.start);
  return (
    /\b(?:was|were|been) \W{0,2}(?:removed|deleted)\b/.test(earlierText) ||
    cues.HISTORY_EVENT.test(`${before} ${after}`) ||
    cues.HISTORY_QUALIFIER.test(before) ||
    /^\W{0,3}(→|->|=>)/.test(getTextAfter(span, 8)) ||
    cues.OPTIONAL_REMARK.test(getRemarks(span)) ||
    cues.OTHER_PROJECT.test(`${before} ${after}`) ||
    IN_OTHER_REPOSITORY.test(rawAfter) ||
    (isVerbatim(block)
      ? cues.OPTIONAL_REMARK.test(before) || isProhibition(`${before} ${after}`)
      : (cues.CONDITION.test(clause) || isProhibition(clause)) && !cues.MODIFICATION.test(clause))
  );
}

function isInColumn({ line, start }: LineSpan, title: RegExp): boolean {
  const cell = findCell(line, title);
  return cell !== undefined && cell.start <= start && start < cell.start + cell.text.length;
}

/** Whether `span` is an illustration, as in "e.g. Node 18", or is in a section or column of examples. */
export function isExample(span: LineSpan): boolean {
  if (isInColumn(span, /\b(examples?|format|sample)\b/i)) return true;
  const isExampleLabel = (label: string) => /\bexamples?\b|\be\.g\.|示例/i.test(label);
  return cues.EXAMPLE.test(getSentence(span).before) || listLabels(span.line.block).some(isExampleLabel);
}

/** Whether a path that never existed may be invented, generated, yet to be created, or another project's. */
export function isHypothetical(span: LineSpan): boolean {
  const { block } = span.line;
  if (/(\b(see|refer to)|[详参]见):? ?$/i.test(getSentence(span).before)) return mayDescribeAbsence(span);
  const nearbyTexts = [block.text, block.leadIn?.text, block.headings.at(-1)].map((text = '') => text.slice(0, 2000));
  return (
    mayDescribeAbsence(span) ||
    isExample(span) ||
    isInColumn(span, cues.HYPOTHETICAL_HEADING) ||
    (block.kind !== 'code' && cues.CREATION.test(getClause(span))) ||
    listLabels(block).some((label) => cues.HYPOTHETICAL_HEADING.test(label)) ||
    nearbyTexts.some((text) => cues.OTHER_PROJECT.test(text))
  );
}

/** Whether the reader is told to use this value, as in "set `WORKERS = 1`", so that it describes no default. */
export const isInstructedValue = (span: LineSpan): boolean =>
  /\b(?:(?<!is )set|setting|put|try|pass|export|use|run|change|override|lower|raise|if|when|with|unless)\b|设置|设为|改为/i.test(
    getSentence(span).before,
  );

/** Whether the value is repeated in another unit, as in "5000 (5 seconds)", which a fix would contradict. */
export const isRestated = (span: LineSpan): boolean => /^[^\s(]* ?(\(|#|\/\/) ?~?\d/.test(getTextAfter(span, 20));

/** Whether `span` is the first thing in a list item or table row, as in a list of files. */
export const isItemSubject = ({ line, start }: LineSpan): boolean =>
  (line.block.depth > 0 || line.block.kind === 'row') &&
  line.block.kind !== 'code' &&
  line.offset === 0 &&
  /^[^\p{L}\d§]*§*$/u.test(maskLine(line).slice(0, start));

export const isPointedAt = (span: LineSpan): boolean => cues.POINTER.test(getSentence(span).before.slice(-30));

/** Whether the rest of the line contains `name`, as "`old.ts` is now `new.ts`" contains `new.ts`. */
export function isAlsoNamed(span: LineSpan, name: string): boolean {
  // A name such as `check` is also a word, and counts only as code or as a path segment.
  const [left, right] = /^[a-z]+$/.test(name) ? ['(?:`[^` ]*|`[^`]* |/)', '[`/]'] : ['(?<![\\w.-])', '(?![\\w-])'];
  return new RegExp(left + escapeRegExp(name) + right).test(`${getTextBefore(span, 2000)}§${getTextAfter(span, 2000)}`);
}

/** Whether the text around `span` names `directory`, as the heading "Web" or "in the web app" names `apps/web`. */
export function isDirectoryNamedNearby({ line }: LineSpan, directory: string): boolean {
  const name = directory.split('/').findLast((segment) => !/^(src|lib|app|packages|main)$/.test(segment));
  if (!name) return false;
  const { headings, leadIn, kind, text } = line.block;
  const texts = [...headings.slice(headings.length > 1 ? 1 : 0), leadIn?.text, kind === 'code' ? line.comment : text];
  const pattern = new RegExp(`(?<![a-z\\d])${name.split(/[-_]/).map(escapeRegExp).join('[-_ ]')}(?![a-z\\d])`, 'i');
  // "All commands run in `web/`" applies to the whole file.
  const asWorkingDirectory = new RegExp(
    `\\b(?:run|work|relative)\\w* (?:in|from|to) (?:the )?\`${escapeRegExp(directory)}/?\``,
    'i',
  );
  return (
    texts.some((each = '') => pattern.test(each.slice(0, 2000))) || asWorkingDirectory.test(line.instruction.fileText)
  );
}
