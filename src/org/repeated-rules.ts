import { deduplicate, groupBy } from '../util/collections.js';
import { compareText } from '../util/text.js';

export interface RepeatedRule {
  /** The most frequent wording. */
  text: string;
  repositories: string[];
  /** A shared store that already has the rule, so these repositories can inherit it. */
  sharedStore?: string;
}

/** A shorter sentence, such as "Run tests", is a step or a label and means little without its context. */
const MIN_WORDS = 3;
const IGNORED_WORDS = new Set(['a', 'an', 'the', 'please', 'always']);
/** Matches a code span, one CJK character, a comparison operator, or a word such as "c++". */
const WORD =
  /`[^`]+`|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}<>=≤≥]|[[\p{L}\p{M}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]+[+#%]*/gv;

/** Returns the words of `rule` without case, emphasis, punctuation and articles. Their order and negations remain. */
function splitRuleWords(rule: string): string[] {
  const text = rule
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\b(do not|don['’]t)\b/g, 'never')
    .replace(/`([\w./ -]+)`/g, (span, code: string) => (/(^| )-/.test(code) ? span : code));
  return (text.match(WORD) ?? []).filter((word) => !IGNORED_WORDS.has(word));
}

/** Returns the rules that `minRepositories` or more repeat, the most frequent first. `sourceNames` are in lower case. */
export function findRepeatedRules(
  repositories: readonly { name: string; rules: readonly string[] }[],
  sourceNames: ReadonlySet<string>,
  minRepositories: number,
): RepeatedRule[] {
  const occurrences = repositories.flatMap(({ name, rules }) =>
    rules.flatMap((text) => {
      const words = splitRuleWords(text);
      return words.length < MIN_WORDS ? [] : { name, text, key: words.join(' ') };
    }),
  );
  return [...groupBy(occurrences, ({ key }) => key).values()]
    .flatMap((group) => {
      const names = deduplicate(group.map(({ name }) => name)).sort(compareText);
      const sharedStore = names.find((name) => sourceNames.has(name.toLowerCase()));
      const copies = names.filter((name) => name !== sharedStore);
      if (copies.length < minRepositories) return [];
      const wordings = [...groupBy(group, ({ text }) => text)];
      const [text = ''] = wordings.sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]))[0] ?? [];
      return { text, repositories: copies, sharedStore };
    })
    .sort((a, b) => b.repositories.length - a.repositories.length || compareText(a.text, b.text));
}
