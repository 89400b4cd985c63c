// The wording of rules, in English, Chinese and Japanese.
import { isProhibition } from '../../../model/prohibition.js';

/** Matches any of the comma-separated patterns. Those in `english` match at the start of a word. */
export function compileWords(english: string, others: string): RegExp {
  const toAlternatives = (list: string) => list.trim().split(/,\s+/).join('|');
  return new RegExp(`\\b(?:${toAlternatives(english)})|${toAlternatives(others)}`, 'i');
}

/** The verbs that open an order, as in "Keep functions short." */
const ORDER_VERB =
  /^(?:use|prefer|keep|follow|write|run|avoid|ensure|make sure|include|add|update|check|put|place|name|handle|return|document|test|verify|be|only|no|do|don['’]t|never|always|favou?r|maintain|validate|format|commit|ask|read|fix|remove|stick|match|respect|leave|treat|minimi[sz]e|wrap|please)\b|^(?:使用|优先|保持|遵循|确保|避免|不要|禁止|运行|先|尽量|尽可能|统一)/i;

/** The words that make an order of a line, at any position. */
export const OBLIGATION = compileWords(
  'must\\b, should\\b, always\\b, required\\b, prefer(?:red)?\\b, instead of, rather than',
  '必须, 务必, 应该, 应当, 始终, 一律, 请, 必ず, こと$, ください',
);

/** Strips the list marker, emphasis, label and leading condition: "- **Tests**: run them" gives "run them". */
const stripLinePrefix = (line: string): string =>
  line.replace(
    /^[\s>]*([-*+]|\d+[.)])?\s*(\*\*[^*]{1,40}(\*\*\s*[:：-]|[:：]\*\*))?[^\p{L}`]*((Before|After|When) [^,]{1,80}, )?/u,
    '',
  );

export const isOrder = (line: string): boolean =>
  ORDER_VERB.test(stripLinePrefix(line)) || OBLIGATION.test(line.trimEnd()) || isProhibition(line);

/** An order that its author stressed. A lower-case "must" is as often a description. */
export const EMPHASIS =
  /\b(?:ALWAYS|NEVER|MUST|(?:[Dd][Oo]|should|must|may) NOT|DON['’]T|NOT allowed|CRITICAL|MANDATORY)\b|\b(?:[Aa]ll|ALL|[Ee]very) .{1,70} must\b|\[!(?:CAUTION|IMPORTANT)\]|\*\*(?:[Aa]lways|[Dd]o not|[Dd]on['’]t)\b|\*\*(?:必须|务必|必ず)/;

/** A step that precedes the submission of any change. */
export const GATE = compileWords(
  `(?:before|prior to|as part of) (?:\\w+ ){0,3}(?:commit|push|submit|pull request|prs?\\b|merg|finish|complet|marking),
  (?<!(?:triggered|called|fire[sd]) )after (?:\\w+ ){0,3}(?:changes?|edits?|modif)`,
  '提交(?:代码)?之?前, 修改(?:代码)?后, コミット前, 変更後',
);

/** "Never" and "forbidden" in Russian, Spanish, Portuguese, French, German and Italian, for which there is no grammar here. */
export const OTHER_PROHIBITION =
  /(?<!\p{L})(?:никогда|нельзя|запре[тщ]\p{L}*|nunca|(?<![\p{L},] )nada de|jamás|jamais|proh?ibid[oa]|interdite?|niemals|verboten|vietato)(?!\p{L})/iu;

export const ASK_FIRST = compileWords(
  `ask(?: \\w+){0,3} (?:first|before)\\b, (?:check|confirm) with (?:the )?(?:user|maintainer|team|owner),
  without (?:\\w+ ){0,3}(?:asking|approval|permission|confirmation), (?:get|needs?|requires?|wait for) (?:\\w+ ){0,2}(?:approval|sign-off),
  (?:unless|only (?:if|when)) (?:\\w+ ){0,3}(?:asked|asks|instructed|told|requested|requests)\\b`,
  '先(?:询问|征求|征得|问), (?:询问|征得)用户, 未经.{0,6}(?:同意|许可|确认|允许), (?:事前に|先に)(?:確認|相談), 許可なく, 承認を得',
);

/** The subjects of prohibitions whose violation does lasting harm. */
export const HARM = compileWords(
  'secrets?\\b, credentials?, passwords?, api keys?, \\.env\\b, pii\\b, production (?:data|database), force.push, generated, push\\b, commit\\b',
  '密钥, 密码, 敏感, 生产(?:环境|数据), 生成的(?:文件|代码)',
);
