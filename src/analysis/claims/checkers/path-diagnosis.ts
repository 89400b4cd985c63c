/** What the checkers of paths, trees, links and scopes share: tracing a path, and describing and fixing its change. */
import { posix } from 'node:path';
import { getBaseName, getExtension } from '../../../model/file-tree.js';
import type { PathHistory } from '../../../model/path-history.js';
import { isBelow } from '../../../model/snapshot.js';
import { hasKnownExtension, isAuthoredFile, isOutputPath } from '../../../repository/file-kinds.js';
import { listPathVariants } from '../../../repository/path-lookup.js';
import { readFile, type Repository, type RepositoryIndex } from '../../../repository/repository-index.js';
import { splitLines } from '../../../util/text.js';
import { type Claim, DEFAULT_HINT, type Diagnosis, formatStamp } from '../claim.js';
import { isShipped } from '../context.js';
import { getTextAfter, type LineSpan } from '../text/lines.js';
import { isAlsoNamed } from '../text/wording.js';
import { suggestSuccessor } from './suggestions.js';

export interface ReferenceClaim extends Claim {
  kind: string;
}

/** A path followed by `:40`, `#L40-L50` or "(lines 40-50)". */
const CITED_LINES = /^[^\s`:#]*(?::L?|#L|`?,? \(?lines? )(\d[\dL,:–-]*)/i;

/** Whether a deleted file or directory has the name of `path`. If not, `path` cannot have existed. */
export function wasDeleted({ history }: Repository, path: string): boolean {
  return (
    path !== '' &&
    listPathVariants(path).some((variant) => history.getDeletedFiles().findBySuffix(getBaseName(variant)).length > 0)
  );
}

/** Whether `path` may exist although git does not list it: it is built, ignored, or made from a template. */
export const mayBeUntracked = (repository: Repository, path: string): boolean =>
  isOutputPath(path) || repository.isUntrackable(path) || repository.tree.findBySuffix(`templates/${path}`).length > 0;

/** Traces `path`, unless it only left git, as a built file does once it is ignored. */
export function traceDeletedPath(repository: Repository, path: string): PathHistory | undefined {
  const { history, tree } = repository;
  if (!history.getDeletedFiles().has(path) || repository.isUntrackable(path)) return undefined;
  const pathHistory = history.tracePath(path, tree);
  return pathHistory?.movedTo === undefined && isOutputPath(path) ? undefined : pathHistory;
}

export const formatSubject = ({ kind, subject, span }: ReferenceClaim, aside = ''): string => {
  const key = span.line.instruction.entry?.key;
  return key ? `\`${key}\` names the ${kind} \`${subject}\`${aside}, which` : `The ${kind} \`${subject}\`${aside}`;
};

export const formatHint = (suggestion?: string): string =>
  suggestion ? `Did you mean \`${suggestion}\`?` : DEFAULT_HINT;

export const diagnoseMissing = (claim: ReferenceClaim, suggestion?: string): Diagnosis => ({
  message: `${formatSubject(claim)} ${/glob|scope/.test(claim.kind) ? 'matches no file' : 'does not exist'}. ${formatHint(suggestion)}`,
});

const describeChange = ({ movedTo, isRemoved }: Pick<PathHistory, 'movedTo' | 'isRemoved'>, suffix = ''): string =>
  movedTo ? `moved to \`${movedTo}${suffix}\`` : isRemoved ? 'was removed' : 'was removed or replaced';

/** Diagnoses a claim whose path git shows as renamed or deleted. `rewrite` spells the new path in the claim's form. */
export function diagnosePathChange(
  repository: Repository,
  claim: ReferenceClaim,
  traced: PathHistory | undefined,
  rewrite?: (movedTo: string) => string | undefined,
): Diagnosis | undefined {
  if (!traced) return undefined;
  const { path, movedTo, commit, day, directory } = traced;
  const { instruction } = claim.span.line;
  if (isShipped(instruction) && !isBelow(path, instruction.directory)) return undefined;
  // "`old.ts` → `new.ts`" describes the move itself.
  const newName = movedTo && (getBaseName(movedTo) === getBaseName(path) ? movedTo : getBaseName(movedTo));
  if (newName && !/link|import/.test(claim.kind) && isAlsoNamed(claim.span, newName)) return undefined;
  // A similar file may be a rewrite of the deleted one, so the path does not count as removed.
  const suggestion = movedTo === undefined ? suggestSuccessor(repository.tree, traced) : undefined;
  const pathHistory = { ...traced, isRemoved: traced.isRemoved === true && suggestion === undefined };
  // A rename to `seed.sh.bak` or `plan.md.template` retires the file.
  const isRetired = isAuthoredFile(path)
    ? !isAuthoredFile(movedTo ?? '')
    : hasKnownExtension(path) && !hasKnownExtension(movedTo ?? '');
  const replacement = movedTo === undefined || isRetired ? undefined : rewrite?.(movedTo);
  const aside = claim.subject.replace(/^\.?\/|\/$/g, '') === path ? '' : ` (that is, \`${path}\`)`;
  const hint = replacement ? 'Update it.' : formatHint(suggestion);
  return {
    message: `${formatSubject(claim, aside)} ${describeChange(pathHistory)} ${formatStamp(traced)}. ${hint}`,
    cause: directory
      ? `\`${directory.path}/\` ${describeChange(directory, '/')}`
      : `\`${path}\` ${describeChange(pathHistory)}`,
    commit,
    day,
    replacement,
    pathHistory,
  };
}

/** `old.ts:40-50` may become `new.ts:40-50` only if those lines are the same in both files. */
export function hasSameCitedLines(
  span: LineSpan,
  [earlierIndex, path]: [RepositoryIndex, string],
  [index, movedTo]: [RepositoryIndex, string],
): boolean {
  const numbers = CITED_LINES.exec(span.text + getTextAfter(span, 40))?.[1]
    ?.match(/\d+/g)
    ?.map(Number);
  if (!numbers) return true;
  const readCited = (text = '') =>
    splitLines(text)
      .slice(Math.min(...numbers) - 1, Math.max(...numbers))
      .join('\n');
  const before = readCited(readFile(earlierIndex, path));
  return before !== '' && before === readCited(readFile(index, movedTo));
}

/** A path as written, the directory that it starts from, and the path that it denotes. */
export interface PathReading {
  written: string;
  directory: string;
  path: string;
}

/**
 * Rewrites the path in `text` to lead to `target`, and keeps `./`, a trailing slash, `:42` and `#anchor`. A target
 * outside the starting directory is written from the root, or with `../` if `mustResolve`, as in a command.
 */
export function rewritePath(
  text: string,
  { written, directory, path }: PathReading,
  target: string,
  mustResolve: boolean,
): string | undefined {
  const isRelative = mustResolve || /^\.\.?\//.test(text) || isBelow(target, directory);
  let updated = isRelative ? posix.relative(`/${directory}`, `/${target}`) : target;
  // `src/cart` and `src/cart.js` for `src/cart.ts` keep their own ending.
  const extension = getExtension(written);
  if (extension !== getExtension(path) && getExtension(target) !== '')
    updated = updated.slice(0, -getExtension(target).length - 1) + (extension && `.${extension}`);

  const toSeparators = (each: string) => (text.includes('\\') ? each.replaceAll('/', '\\') : each);
  const start = text.indexOf(toSeparators(written));
  // A space or a quote would split a command or end a code span.
  if (start < 0 || updated === '' || /[\s`'"|$;&<>]/.test(updated)) return undefined;
  const prefix = updated.startsWith('../') ? text.slice(0, start).replace(/\.\/$/, '') : text.slice(0, start);
  return prefix + toSeparators(updated) + text.slice(start + written.length);
}
