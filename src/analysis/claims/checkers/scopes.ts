import type { Block } from '../../../markdown/blocks.js';
import type { FileTree } from '../../../model/file-tree.js';
import type { Instruction } from '../../../model/instruction.js';
import { getScopeDirectory, isNegation, toScopeGlob } from '../../../model/scope.js';
import { isOutsideRoot } from '../../../model/snapshot.js';
import { hasKnownExtension } from '../../../repository/file-kinds.js';
import { hasGlobMatch } from '../../../repository/glob-search.js';
import { type CheckerFactory, type Diagnosis, FAILS, type Resolution, UNKNOWN } from '../claim.js';
import { isThirdParty } from '../context.js';
import { MAX_MENTION_LENGTH } from '../extract/mention.js';
import { LIBRARY_NAME } from '../extract/written-path.js';
import { SCOPE_LINE } from '../text/lines.js';
import {
  diagnoseMissing,
  diagnosePathChange,
  mayBeUntracked,
  type ReferenceClaim,
  traceDeletedPath,
} from './path-diagnosis.js';
import { suggestPath } from './suggestions.js';

interface ScopeClaim extends ReferenceClaim {
  /** Relative to the root. */
  glob: string;
  /** The static prefix of `glob`. */
  directory: string;
}

/** `billing`, `UI / forms` and `Node.js` name the topic of an entry, while `billing/` names a directory. */
const isLabel = (scope: string): boolean =>
  scope.includes(' / ') || LIBRARY_NAME.test(scope) || !(scope.includes('/') || hasKnownExtension(scope));

/** Checks that an entry's `scope`, and the globs of a rule file or skill, match a file. */
export const createScopeChecker: CheckerFactory<ScopeClaim> = ({ repository, instructions }) => {
  const { tree } = repository;
  function diagnoseScope(claim: ScopeClaim): Diagnosis | undefined {
    const { subject, glob, directory, span } = claim;
    const { entry, fileText } = span.line.instruction;
    // An imported file inherits its scope, which is reported where it is written.
    if (!entry && !/^\uFEFF?---/.test(fileText)) return undefined;
    const replaceDirectory = (other?: string) =>
      other && subject.includes(directory) ? subject.replace(directory, () => other) : undefined;
    const rewrite = (movedTo: string) =>
      hasGlobMatch(tree, movedTo + glob.slice(directory.length)) ? replaceDirectory(movedTo) : undefined;
    return (
      diagnosePathChange(repository, claim, traceDeletedPath(repository, directory), rewrite) ??
      diagnoseMissing(claim, tree.has(directory) ? undefined : replaceDirectory(suggestPath(tree, directory)))
    );
  }
  return {
    extract: () =>
      instructions.flatMap((instruction) => instruction.audience.scope.map((scope) => toClaim(instruction, scope))),
    resolve: (claims, index) => claims.map((claim) => resolveScope(claim, index.tree)),
    diagnose: (claim) => (repository.isUntrackable(claim.glob) ? undefined : diagnoseScope(claim)),
    diagnoseUnproven(claim, _, peers) {
      const { subject, glob, directory, span } = claim;
      const { instruction } = span.line;
      if ((directory === glob && isLabel(subject)) || mayBeUntracked(repository, glob) || isThirdParty(instruction))
        return undefined;
      // A rule file often lists more file types than exist, such as `*.jsx` beside `*.tsx`.
      const appliesNowhere = peers.every(
        ({ claim: peer, current }) => current.state === 'fails' || isNegation(peer.subject),
      );
      return instruction.entry || appliesNowhere ? diagnoseScope(claim) : undefined;
    },
  };
};

function toClaim(instruction: Instruction, scope: string): ScopeClaim {
  const block: Block = { kind: 'paragraph', text: scope, line: SCOPE_LINE, end: SCOPE_LINE, headings: [], depth: 0 };
  const line = { instruction, block, number: SCOPE_LINE, text: scope, offset: 0, comment: '' };
  return {
    kind: 'scope',
    span: { line, start: 0, text: scope },
    subject: scope,
    glob: toScopeGlob(scope),
    directory: getScopeDirectory(scope),
  };
}

function resolveScope({ subject, glob, directory, span }: ScopeClaim, tree: FileTree): Resolution {
  if (subject.length > MAX_MENTION_LENGTH || isNegation(subject) || glob === '' || isOutsideRoot(glob)) return UNKNOWN;
  const isMatch = tree.has(glob) || (directory !== glob && hasGlobMatch(tree, glob));
  if (isMatch !== false) return isMatch ? { state: 'holds', path: glob } : UNKNOWN;
  // Claude Code matches a one-segment glob, such as `api/**` or `Makefile`, at any depth.
  const { entry, file } = span.line.instruction;
  const isUnanchored = !entry && file.includes('.claude/') && !glob.replace(/\/\*\*$/, '').includes('/');
  return isUnanchored && hasGlobMatch(tree, `**/${glob}`) !== false ? UNKNOWN : FAILS;
}
