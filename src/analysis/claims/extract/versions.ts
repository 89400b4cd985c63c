import { RUNTIMES, toProductKey } from '../../../repository/manifests/products.js';
import {
  getSentence,
  getTextAfter,
  getTextBefore,
  type InstructionLine,
  type LineSpan,
  maskCode,
  toMatchSpan,
} from '../text/lines.js';
import { isConditionalValue, isExample, mayDescribeHistory } from '../text/wording.js';

/** A version that a line states to be in use. */
export interface VersionMention {
  span: LineSpan;
  /** The words before it and the version, as written. */
  phrase: string;
  /** The product keys that the preceding words may denote, longest first. */
  keys: string[];
  /** It is labelled "Version" or "Current version", which means the project's own. */
  isLabelled: boolean;
  /** It is in a package manager's notation: `redis@4`, `redis==4`. */
  isPackageSpec: boolean;
  isMinimum: boolean;
  /** It starts a range, as in "Python 3.9-3.13", which is read as a minimum. */
  startsRange: boolean;
  /** It is in a list of the stack or the requirements, and is no part of a longer name such as "Pest PHP 3". */
  isInStack: boolean;
}

const VERSION =
  /(?<![\w.-])v?(?<version>\d{1,4}(?:\.\d+){0,2}(?:-(?:alpha|beta|rc|dev|next)[.\d]*(?<=\w)|(?:a|b|rc)\d+)?)(?![\w%]|\.\d|\.[a-z]{2}|,\d{3})/dg;
/** The text between a name and its version: "**Node.js**: >= ", "pnpm (v", `"zod": "^`, "Go version ". */
const SEPARATOR =
  /(?:[\s*_`"':：|(（@=<>≥^~]|\b(?:version|versions|v|runtime|sdk|requires?|at least|minimum|min)\b|v$|\)? - |版本){1,14}$/i;
const NAME = /(?:(?:[A-Za-z][\w.]* ){1,2})?(?:@[\w-]+\/)?\.?[A-Za-z][\w.-]*$/;
const LABEL =
  /(?:^|[|(]|\b(?:current|latest|project|package|app|release))[\s*_]*(?:version|release)[\s*_:|`]*(?:is )?v?$|\bcurrent(?:ly)?[\s*:]+v?$|\bis an? [\w -]{3,40}\(v$|(?:当前|项目)版本[\s*:：]*v?$/i;
const MINIMUM_PREFIX = /(>=?|≥|at least|minimum|\bmin\b|msrv)[^,;]{0,20}$/i;
const MINIMUM_SUFFIX =
  /^(\.x)?[*`]*(\+| or (later|higher|newer|above|greater)| and (up|above|later)| minimum| ?(及|或)?以上)/i;
/** "18-22" and "18, 20 and 22" state no single version. */
const MORE_VERSIONS = /^(\.x)?`?(\s?[-–/,、&]\s?|,? (or|and|to|through) |\s?(→|->)\s?)[`<v]*\d/;
/** "since Go 1.22" dates a feature, and "targets Java 17" describes the output. Neither follows the version in use. */
const FEATURE_PREFIX =
  /\b(since|introduced|added|new in|as of|until|before|prior|starting|from|in|on|than|below|under|against|tested|verified|target\w*)\W+(\S+ ){0,2}\S*$|(输出|目标).{0,12}$|<=?\s*$/i;
const FEATURE_SUFFIX = /\b(introduc|added|adds|changed|fixed|broke|syntax|features?|compatib|style|idiom)/i;
/** "Node 18 has no `fetch`" and "stay compatible with Node 18" are about that version, whichever is in use. */
const PREDICATE =
  /^\S* (?:(?:has|had|lacks|does|did|can|cannot|will|would|won|is not|isn|allows|supports|provides|ships|requires|needs|breaks|fails|crashes|users|clients|syntax|features|(?!requir|us|pinn|install|recommend|need|bas|manag)[a-z]{2,}ed)\b|不|没)/i;
const COMPATIBILITY_PREFIX =
  /(?:\b(?:compat\w* with|bundles|ships(?: with)?|embeds|breaks|fails|works? with|(?:not|never|don['’]t) use|avoid|(?:if|when|unless) \w+ \w+)|兼容)\W*(?:\S+ ){0,2}\S*$/i;
const SOURCE_CITATION = /^\W*\((?:see|per|from|in) `/;
/** A following noun makes the version a modifier, as in "the Rails 6 layout". */
const MODIFIED_NOUN =
  /^ (?!(?:with|and|or|for|via|on|in|as|is|required|app|application|project|backend|frontend|framework|runtime)\b)[a-z]/;
const STACK =
  /stack|technolog|requir|prerequisite|dependenc|version|environment|runtime|framework|language|overview|set-?up|built (with|on)|技术栈|语言|环境|依赖|技術|言語/i;
/** The headings under which a version is the project's own. */
const PROJECT_HEADING = new RegExp(
  `${STACK.source}|project|about|status|summary|info|context|develop|build|tool|test|architect|convention|style|command|start|key|core|front|back|项目|概`,
  'i',
);
/** The words that may precede a product's name in a sentence whose subject is the project itself. */
const PROJECT_WORDS =
  /\b(?:we|it|this|the|our|an?|is|are|and|as|with|on|in|to|for|of|project|repo(?:sitory)?|code(?:base)?|app(?:lication)?|package|library|modules?|builds?|built|ci|tests?|testing|(?:back|front)end|server|client|ui|web|cli|runtime|language|framework|database|styling|stack|tech|manager|tool(?:ing|chain|s)?|lint(?:er|ing)?|bundler|us(?:es?|ing)|runs?|requires?|required|needs?|pin(?:s|ned)?|targets?|written|published|current(?:ly)?|minimum|version|small)\b|使用|基于|采用|需要|要求|项目|[前后]端|语言|框架/gi;

export function extractVersions(line: InstructionLine): VersionMention[] {
  if (!/\d/.test(line.text)) return [];
  return [...line.text.matchAll(VERSION)].flatMap((match) => {
    const span = toMatchSpan(line, match, 'version');
    const [before, after] = [getTextBefore(span, 80), getTextAfter(span, 40)];
    const separator = SEPARATOR.exec(before)?.[0] ?? '';
    const name = separator === '' ? '' : (NAME.exec(before.slice(0, -separator.length))?.[0] ?? '');
    const hasLabel = LABEL.test(before) || /^\W*\((current|latest)\)/i.test(after);
    const isLabelled =
      span.text.includes('.') && hasLabel && line.block.kind !== 'heading' && isUnderProjectHeading(line);
    const isPackageSpec = /[@=]|":/.test(separator);
    const keys = name === '' ? [] : name.split(' ').map((_, index, words) => toProductKey(words.slice(index).join('')));
    const startsRange = /^ ?[-–] ?\d+\.\d/.test(after) && keys.some((key) => RUNTIMES.has(key));
    if ((keys.length === 0 && !isLabelled) || (MORE_VERSIONS.test(after) && !startsRange)) return [];
    // "go 3 levels up" and "the next 5 commits" contain no version.
    if (
      /^\d+$/.test(span.text) &&
      !isPackageSpec &&
      !separator.endsWith('v') &&
      !/(^| )(\.?[A-Z]\S*|pnpm|npm|yarn)$/.test(name)
    )
      return [];
    const { headings, leadIn } = line.block;
    const hasStackLabel = [...headings.slice(-2), leadIn?.text.slice(0, 80), before].some((each = '') =>
      STACK.test(each),
    );
    const mention = {
      ...{ span, keys, isPackageSpec, isLabelled, startsRange },
      phrase: name + separator + span.text,
      isMinimum: startsRange || MINIMUM_PREFIX.test(before) || MINIMUM_SUFFIX.test(after),
      isInStack: hasStackLabel && !/[A-Z]\S* \S+$/.test(name) && !MODIFIED_NOUN.test(after),
    };
    return isVersionInUse(mention, hasStackLabel) ? mention : [];
  });
}

const isUnderProjectHeading = ({ block: { headings } }: InstructionLine): boolean =>
  headings.length < 2 || PROJECT_HEADING.test(headings.at(-1) ?? '');

/** False for an example, an earlier version, and the version that introduced a feature. */
function isVersionInUse({ span, keys, isMinimum }: VersionMention, hasStackLabel: boolean): boolean {
  const { rawBefore: before } = getSentence(span);
  const after = getTextAfter(span, 25);
  if ((PREDICATE.test(after) && !/\bcurrent\b/i.test(before.slice(-20))) || COMPATIBILITY_PREFIX.test(before))
    return false;
  const datesFeature = FEATURE_PREFIX.test(
    before.replace(/\b(built|written|runs?|based|pinned|defined|ruby) (in|on)\b/i, ''),
  );
  if ((datesFeature && !SOURCE_CITATION.test(after)) || isExample(span) || mayDescribeHistory(span)) return false;
  if (!isMinimum) return true;
  // "Use `any` (Go 1.18+)" holds for every later Go.
  const isAside = /[(（][^)]{0,20}$/.test(before) && !/requir|prereq/i.test(before);
  const startsLine = /^\W*[\w.]+\W*$/.test(before) && keys.some((key) => RUNTIMES.has(key));
  return (hasStackLabel || startsLine) && !isAside && !FEATURE_SUFFIX.test(after);
}

/**
 * Whether the line stays true with the version of the product `key` in place of the stated one. That requires its
 * subject to be the project: "The kiosk runs Node 18" and "Mind the Node 18 timer bug" are about something else.
 */
export function isFixableFromManifest(
  { span, keys, isLabelled, isPackageSpec, startsRange }: VersionMention,
  key: string,
): boolean {
  if (isConditionalValue(span)) return false;
  if (startsRange || MODIFIED_NOUN.test(getTextAfter(span, 40))) return isLabelled;
  if (isLabelled || isPackageSpec) return true;
  const name = new RegExp(`(?:[\\w.]+ ){${Math.max(0, keys.length - keys.indexOf(key) - 1)}}[\\w@./-]+$`);
  const prefix = getSentence(span).rawBefore.replace(SEPARATOR, '').replace(name, '');
  // The other products of a list, as in "Next.js 14 with React 18", are no subject either.
  const otherWords = maskCode(prefix)
    .replace(/(?:[A-Z][\w.]* ){1,2}v?\d[\w.+]*|(?<=[:,+] )[A-Z][\w.]*(?=,| \+)/g, '')
    .replace(PROJECT_WORDS, '');
  return (isUnderProjectHeading(span.line) || /^\W*(we|our|this|the)\b/i.test(prefix)) && !/\p{L}/u.test(otherWords);
}
