import { isShellBlock, parseCommands } from '../../../markdown/shell.js';
import { type FileTree, getParentDirectory, joinPath, listAncestorDirectories } from '../../../model/file-tree.js';
import { isSamplePath } from '../../../repository/file-kinds.js';
import { getOnlyItem } from '../../../util/sequences.js';
import { type CheckerFactory, type Claim, FAILS, formatStamp, type Resolution, UNKNOWN } from '../claim.js';
import { type InstructionLine, type LineSpan, listCodeSpans } from '../text/lines.js';

/** `span` is the manager's name, and `operands` are the words after it. */
interface ManagerClaim extends Claim {
  operands: LineSpan[];
}

/** `successor` is the only other manager whose lock file governs the instruction's directory. */
type ManagerResolution = Resolution & { successor?: string };

type LockFiles = Record<string, readonly string[]>;

const NODE_MANAGERS: LockFiles = {
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
};
const PYTHON_MANAGERS: LockFiles = {
  poetry: ['poetry.lock'],
  uv: ['uv.lock'],
  pipenv: ['Pipfile.lock'],
  pdm: ['pdm.lock'],
};
const MANAGER = /\b(npm|pnpm|yarn|bun|poetry|uv|pipenv|pdm) /;
/** These act on the registry or the machine, whichever manager the project uses. `npm install shop` may be for its users. */
const PROJECT_INDEPENDENT =
  /^(publish|pack|view|info|login|whoami|version|link|create|init|dlx|x|tool|config|search|dist-tag|global)\b|(^| )(-g|--global)\b|^(i|install|update|upgrade) [^-]/;

/** Checks that commands use a package manager whose lock file the project still has. */
export const createManagerChecker: CheckerFactory<ManagerClaim, ManagerResolution> = ({ listOwnLines }) => ({
  extract: () => listOwnLines().flatMap(extractFromLine),
  resolve: (claims, { tree }) => claims.map((claim) => resolveManager(claim, tree)),
  diagnose(claim, { current: { successor = '' }, change }) {
    const { span } = claim;
    if (new RegExp(`\\b(${successor}|package manager)\\b`).test(span.line.text)) return undefined;
    const cause = `The project moved from ${span.text} to ${successor}`;
    const message = `${cause}: \`${change?.path ?? ''}\` was deleted ${formatStamp(change)}. Give this command for ${successor}.`;
    return { message, cause, ...translateCommand(claim, successor) };
  },
});

function extractFromLine(line: InstructionLine): ManagerClaim[] {
  if (!MANAGER.test(line.text)) return [];
  return (isShellBlock(line.block) ? [{ start: 0, text: line.text }] : listCodeSpans(line)).flatMap((code) =>
    parseCommands(code.text.replace(/(^|\s)#.*/, ''), { keepLaunchers: true }).flatMap((words) => {
      const [span, ...operands] = words.map(({ text, start }) => ({ line, text, start: code.start + start }));
      if (
        !span ||
        !operands[0] ||
        !(span.text in { ...NODE_MANAGERS, ...PYTHON_MANAGERS }) ||
        !MANAGER.test(`${span.text} `)
      )
        return [];
      const rest = operands.map(({ text }) => text).join(' ');
      // `bun script.ts` only runs a file.
      if (PROJECT_INDEPENDENT.test(rest) || (span.text === 'bun' && /^(run )?\S*[./]/.test(rest))) return [];
      const subject = `${span.text} ${operands[0].text}`;
      return { span, operands, subject, qualifier: subject };
    }),
  );
}

function resolveManager({ span }: ManagerClaim, tree: FileTree): ManagerResolution {
  const managers = span.text in NODE_MANAGERS ? NODE_MANAGERS : PYTHON_MANAGERS;
  const directories = listAncestorDirectories(joinPath(span.line.instruction.directory, '_'));
  const findLockFile = (manager: string) =>
    directories
      .flatMap((directory) => managers[manager]?.map((name) => joinPath(directory, name)) ?? [])
      .find((path) => tree.isFile(path));
  const path = findLockFile(span.text);
  if (path) return { state: 'holds', path, test: (text) => text !== '' };
  const isUsedElsewhere = managers[span.text]?.some((name) =>
    tree.findBySuffix(name).some((each) => !isSamplePath(`${getParentDirectory(each)}/`)),
  );
  const successor = getOnlyItem(Object.keys(managers).filter(findLockFile));
  return successor && !isUsedElsewhere ? { ...FAILS, successor } : UNKNOWN;
}

/** Managers differ in their options, so a command with an option gets no replacement. */
function translateCommand(
  { span, operands }: ManagerClaim,
  manager: string,
): { replacement?: string; span?: LineSpan } {
  const [subcommand, ...rest] = operands as [LineSpan, ...LineSpan[]];
  const withSubcommand = { ...span, text: span.line.text.slice(span.start, subcommand.start + subcommand.text.length) };
  if (manager in PYTHON_MANAGERS) {
    if (subcommand.text === 'run') return { replacement: manager };
    return subcommand.text === 'install' && rest.length === 0 && manager === 'uv'
      ? { span: withSubcommand, replacement: 'uv sync' }
      : {};
  }
  if (rest.some(({ text }) => text.startsWith('-'))) return {};
  // `bun test` is Bun's own test runner, not the script.
  if (/^(test|start)$/.test(subcommand.text))
    return span.text === 'bun' ? {} : { replacement: manager === 'bun' ? 'bun run' : manager };
  return /^(run|install)$/.test(subcommand.text) ? { replacement: manager } : {};
}
