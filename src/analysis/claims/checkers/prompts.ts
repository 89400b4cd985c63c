import type { FileTree } from '../../../model/file-tree.js';
import { readFile } from '../../../repository/repository-index.js';
import { groupBy, memoizeByIdentity } from '../../../util/collections.js';
import { toWordSet } from '../../../util/sequences.js';
import { escapeRegExp } from '../../../util/text.js';
import { type CheckerFactory, type Claim, DEFAULT_HINT, FAILS, formatStamp } from '../claim.js';
import { getTextAfter, getTextBefore, type InstructionLine, type LineSpan, toMatchSpan } from '../text/lines.js';
import { isAlsoNamed } from '../text/wording.js';
import { traceDeletedPath } from './path-diagnosis.js';

export interface PromptFile {
  type: 'skill' | 'command' | 'subagent';
  /** A command in a subdirectory has a namespace: `commands/release/check.md` is `release:check`. */
  name: string;
  path: string;
}

const PROMPT_PATH =
  /(?:^|\/)(?:skills\/(?:[\w.-]+\/)*?(?<skill>[\w.-]+)\/SKILL\.md|(?:commands|prompts)\/(?<command>[\w./-]+?)(?:\.prompt)?\.(?:md|toml)|agents\/(?:[\w.-]+\/)*?(?<subagent>[\w.-]+?)(?:\.agent)?\.md)$/;
/** Elsewhere, `commands/` and `agents/` are documentation or source code. */
const PROMPT_ROOT =
  /(^|\/)(\.(claude|agents|codex|cursor|gemini|github|opencode)|plugins?\/[^/]+)\/|^(commands|agents)\/|\/SKILL\.md$/;
const NAME =
  /(?<![\w/.:~<@-])(?<prefix>\/|\$|@(?:agent-)?)?(?<name>[a-z][a-z\d_-]*[a-z\d](?::[a-z][\w-]*)*)(?![\w/-]|\.\w)/dg;
const TYPE_WORD = /\b(skills?|(sub-?)?agents?|subagent_type|commands?)\b|技能/i;
/** These keep working after a project deletes its own command of the same name. */
const BUILT_IN_COMMANDS =
  toWordSet(`agents clear code-review commit compact config context debug doctor help hooks init loop mcp memory
  model permissions plan pr-comments release-notes resume review security-review simplify status verify`);

function parsePromptPath(path: string): PromptFile | undefined {
  const { skill, command, subagent } = (PROMPT_ROOT.test(path) && PROMPT_PATH.exec(path)?.groups) || {};
  const name = skill ?? command?.replaceAll('/', ':') ?? subagent;
  if (name === undefined || /(^|:)(readme|claude|agents)$/i.test(name)) return undefined;
  return { type: skill ? 'skill' : command ? 'command' : 'subagent', name, path };
}

export const listPrompts = memoizeByIdentity((tree: FileTree): PromptFile[] =>
  ['md', 'toml'].flatMap((extension) => tree.findByExtension(extension)).flatMap((path) => parsePromptPath(path) ?? []),
);

const stripNamespace = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

const groupPrompts = memoizeByIdentity((tree: FileTree) =>
  groupBy(listPrompts(tree), ({ name }) => stripNamespace(name)),
);

/** A hyphenated name is distinctive. A plain word needs a slash before it, or markup and a word such as "skill". */
function isPromptName(span: LineSpan, prefix?: string): boolean {
  const { text, block } = span.line;
  if (prefix)
    return (
      prefix !== '/' ||
      !(BUILT_IN_COMMANDS.has(span.text) || /\b(GET|POST|PUT|PATCH|DELETE|cd) \W?\/$/.test(getTextBefore(span, 12)))
    );
  const isMarkedUp = /[`*"]$/.test(getTextBefore(span, 1)) && /^[`*"]/.test(getTextAfter(span, 1));
  const hasTypeWord = [text, block.leadIn?.text, block.headings.at(-1)].some((each = '') => TYPE_WORD.test(each));
  if (!span.text.includes('-')) return isMarkedUp && /^\W+(skill|(sub-?)?agent)\b/i.test(getTextAfter(span, 14));
  return (
    isMarkedUp ||
    (hasTypeWord && /(^\W*|[,:|] )$/.test(getTextBefore(span, 8))) ||
    /^ (skill|(sub-?)?agent)\b/.test(getTextAfter(span, 12))
  );
}

/** Checks that the slash commands, skills and subagents that the project had still exist. */
export const createPromptChecker: CheckerFactory = ({ repository, listOwnLines }) => {
  const extractFromLine = (line: InstructionLine): Claim[] =>
    [...line.text.matchAll(NAME)].flatMap((match) => {
      const { prefix, name = '' } = match.groups ?? {};
      if (!groupPrompts(repository.history.getDeletedFiles()).has(stripNamespace(name))) return [];
      const span = toMatchSpan(line, match, 'name');
      return isPromptName(span, prefix) ? { span, subject: `${prefix === '/' ? '/' : ''}${name}` } : [];
    });
  return {
    extract: () =>
      listOwnLines().length > 0 && listPrompts(repository.history.getDeletedFiles()).length > 0
        ? listOwnLines().flatMap(extractFromLine)
        : [],
    resolve: (claims, { tree }) =>
      claims.map(({ span, subject }) => {
        const prompt = groupPrompts(tree)
          .get(stripNamespace(span.text))
          ?.find(({ type }) => type !== 'subagent' || !subject.startsWith('/'));
        return prompt ? { state: 'holds', path: prompt.path } : FAILS;
      }),
    diagnose({ span, subject }, { earlier: { path = '' } }) {
      const traced = traceDeletedPath(repository, path);
      const { type = '', name = '' } = parsePromptPath(path) ?? {};
      if (!traced) return undefined;
      const { commit, day, movedTo = '' } = traced;
      // The front matter's name, which an agent uses, may have survived the rename of the file.
      if (
        new RegExp(`^name: *["']?${escapeRegExp(span.text)}["']?\\s*$`, 'm').test(readFile(repository, movedTo) ?? '')
      )
        return undefined;
      const successor = parsePromptPath(movedTo)?.name;
      const newName =
        successor && (span.text === name ? successor : span.text.replace(/[^:]+$/, () => stripNamespace(successor)));
      if (newName && isAlsoNamed(span, newName)) return undefined;
      const cause = `The ${type} \`${subject}\` ${newName ? `was renamed to \`${subject.replace(span.text, () => newName)}\`` : 'was removed'}`;
      return {
        message: `${cause} ${formatStamp(traced)}. ${newName ? 'Update it.' : DEFAULT_HINT}`,
        cause,
        commit,
        day,
        replacement: newName,
      };
    },
  };
};
