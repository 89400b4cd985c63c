import { toWordSet } from '../../../util/sequences.js';

const TEMPLATE_SYNTAX = /[<>{}[$%…]|\.\.\./;

/** Letters that stand for a number, a date or a name, as in `NNN_title.md`. */
const PLACEHOLDER_LETTERS = /(^|[^a-zA-Z])(N+|X|Y|NAME)([^a-zA-Z]|$)|[xX]{3}|XX|YYYY|yyyy|\bx\.y\b/;

/** Words that mark any name as invented. */
const PLACEHOLDER_WORDS = toWordSet('foo baz qux xx yyy zzz xyz abc my your some something whatever placeholder acme');

/** The nouns in invented names, as in `ComponentName.tsx`, `new_module.py` or `myapp`. */
const GENERIC_NOUN =
  'app|class|command|component|domain|feature|file|lib|module|package|page|plugin|project|script|service|skill|task|test|tool';
const PLACEHOLDER_PHRASE = new RegExp(
  `\\b((${GENERIC_NOUN})name|[a-z]+ name|path to|(new|specific|example) ?(${GENERIC_NOUN})|my(?!sql|st|batis)[a-z]{3,}|(kebab|snake|camel|pascal) case)\\b`,
);

/** Generic file names, also with a test affix or a number. */
const PLACEHOLDER_FILE =
  /^(test_)?(bar|name|file|custom|example|feature|script|module|component|specific)(\.\w+|_test|_spec)?\.\w+$|^(task|file|item|step)[-_]?\d\.\w+$/i;

/** The last alternative is "name" in Chinese, Japanese and Korean. */
const PLACEHOLDER_SEGMENT = /^(path|owner|bar)$|^Component[A-Z]|(名称?|명|이름)(\.|$)/;

/** Whether `name`, a path segment or task, stands for a name that the reader chooses. */
export function isPlaceholder(name: string): boolean {
  if ([TEMPLATE_SYNTAX, PLACEHOLDER_LETTERS, PLACEHOLDER_FILE, PLACEHOLDER_SEGMENT].some((form) => form.test(name)))
    return true;
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.some((word) => PLACEHOLDER_WORDS.has(word)) || PLACEHOLDER_PHRASE.test(words.join(' '));
}

export const hasPlaceholder = (path: string): boolean => path.split('/').some(isPlaceholder);
