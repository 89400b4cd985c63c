/** Detects prohibitions in English, Chinese, Japanese and Korean. */
import type { Passage } from '../markdown/blocks.js';
import { maskSpans, findCodeSpans } from '../markdown/inline.js';

const joinPatterns = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`;

/** "It never returns null" and "the cache is never cleared" describe. "Never pass null" and "never embed keys" order. */
const NEVER_AS_ORDER =
  /(?<!\b(?:is|are|was|were|has|have|had|will|would|it|which|that) )\bnever\b(?![*_]* (?:\w+[^\Wsua]s|(?!embed\b)\w+[^\We]ed|has|was)\b)/;
/** "Don't push" orders. "Tests that don't pass" and "if you do not know" describe, and "don't forget" requires. */
const DO_NOT_AS_ORDER =
  /(?<!\b(?:that|which|who|they|(?:if|when|unless|because) \w{1,20}) )\b(?:do\W{1,3}not|don['’]?t)\b(?![*_]* (?:forget|hesitate|worry|need|have|exist|know)\b)/;
/** "You may not push" and "it may not be edited" order. "It may not work" and "you may not need it" state a possibility. */
const MAY_NOT_AS_ORDER =
  /\bmay\W{1,3}not\b(?![*_]* (?:always|yet|work|exist|need|have|know|see|apply|match|appear|reflect|support|be (?!(?!(?:need|requir|install|support|enabl)ed)\w+ed\b)))/;

/**
 * The forbidding words by force, as sources of regular expressions with no capturing group, to be used with the `i`
 * flag. Each matches only where it gives an order.
 */
const FORBIDDING_WORDS = {
  /** Allows no exception: "Never push to main." */
  absolute: joinPatterns(
    NEVER_AS_ORDER,
    MAY_NOT_AS_ORDER,
    /\b(?:(?:must|shall)\W{1,3}not|mustn['’]t|under no circumstances|on no account)\b/,
    /\b(?:forbidden|prohibited|banned|disallowed|not (?:allowed|permitted)|off[- ]limits)\b/,
    /严禁|嚴禁|禁止|[绝决絕]不|切勿|不得(?!不)|不[准许許]|不允[许許]|(?:千万|永远|绝对)(?:不要|不能|别)/,
    /厳禁|[てで]は(?:いけ|なら|なり|だめ|ダメ)|べからず|(?:絶対に?|決して)[^。\n]{0,40}?(?:ない|ません)/,
    /금지|엄금|절대[^.\n]{0,40}?(?:않|안 ?[되된됩]|[마말])|(?:면|서는) ?안 ?[되된됩돼]/,
  ),
  /** An ordinary order: "Don't push to main." */
  plain: joinPatterns(
    DO_NOT_AS_ORDER,
    /\b(?:should\W{1,3}not|shouldn['’]t|refrain from|(?:you|we) (?:cannot|can['’]t))\b/,
    // "No default exports" and "Stop using moment" order. "There is no cache" and "to stop using it" do not.
    /(?<=(?:^|[.!:;\n]|\s[-–—])[\s*_>-]{0,6})(?:no (?!need|longer|matter)(?=\S)|(?:stop|quit) (?=\w{2,}ing\b))/,
    /不要(?!忘)|不可(?![用变见能选])|不能|不[应應该該]|[请請]?勿|别(?=[用把在再改动删写加])(?<![分区类级识特个性差]别)|❌|🚫|⛔/,
    /ない(?:で(?!す)|こと|ように)|べきで(?:は)?(?:ない|ありません)|不可(?=[。\s]|$)|(?:使わ|行わ|書か|入れ|含め|(?:使用|変更|編集|コミット|追加|削除)し)ない/,
    /지 ?(?:마|말|않는다|않습니다|않기|않도록)/,
  ),
  /** Advice against: "Avoid default exports", but not "cache it to avoid a second call". */
  soft: joinPatterns(
    /(?<!\bto )\bavoid\b|\b(?:discouraged|not recommended|try not to|(?:stay|keep) away from|steer clear of)\b/,
    /(?<![以为可了能])避免|不建议|不推荐|尽量不|避け[るて]|非推奨|피하[세십라]|피한다|지양/,
  ),
  /** Forbids a change with no word of negation: "Leave the lockfile alone." */
  handsOff: joinPatterns(
    /\b(?:leave \S[^.\n]{0,60}? (?:alone|untouched|as[- ]is)|hands off|(?:is|are|as) (?:frozen|read-only))\b/,
    /\b(?:ask|check with \w{1,30}|approval|permission) (?:first|before)\b/,
    /只读|冻结|保持不变/,
  ),
};

export type ProhibitionForce = keyof typeof FORBIDDING_WORDS;

const BY_FORCE = Object.entries(FORBIDDING_WORDS).map(
  ([force, words]) => [force as ProhibitionForce, new RegExp(words, 'i')] as const,
);

/**
 * Returns the strongest force with which `text` forbids something. Code spans, such as the type `never`, do not count.
 */
export function getProhibitionForce(text: string): ProhibitionForce | undefined {
  const prose = maskSpans(text, findCodeSpans(text));
  return BY_FORCE.find(([, words]) => words.test(prose))?.[0];
}

export const isProhibition = (text: string): boolean => getProhibitionForce(text) !== undefined;

/** Words that forbid only in a heading or lead-in. */
export const LABEL_WORDS =
  /\b(?:never|not(?! (?:yet|only))|don['’]?ts?|avoid|bad|wrong|incorrect|anti[- ]?patterns?)\b|反例|错误(?:示例|做法)|反模式|禁忌|\bNG\b|避免/i;

/** Whether a heading or lead-in makes its items things not to do: "Never:", "Anti-patterns", "What not to do". */
export const isForbiddingLabel = (label: string): boolean => LABEL_WORDS.test(label) || isProhibition(label);

/** Whether any prose of the passage forbids something, or its own heading does. */
export function containsProhibition({ headings, blocks }: Passage): boolean {
  const isLabel = (kind: string, text: string) => kind === 'heading' || /[:：][*_]{0,2}$/.test(text.slice(-3));
  return (
    isForbiddingLabel(headings.at(-1) ?? '') ||
    blocks.some(
      ({ kind, text }) => kind !== 'code' && (isLabel(kind, text) ? isForbiddingLabel(text) : isProhibition(text)),
    )
  );
}
