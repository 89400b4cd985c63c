import type { PathHistory } from '../../model/path-history.js';
import { createLinkChecker } from './checkers/links.js';
import type { ReferenceClaim } from './checkers/path-diagnosis.js';
import { createPathChecker } from './checkers/paths.js';
import { createScopeChecker } from './checkers/scopes.js';
import { createTaskChecker } from './checkers/tasks.js';
import { createTreeChecker } from './checkers/trees.js';
import type { ClaimContext, Verdict } from './claim.js';
import { checkClaims } from './pipeline.js';

/** A path, link, scope or task that an instruction names. */
export interface Reference {
  /** 'path', 'glob', 'link', 'import', 'scope', or a task runner such as 'script'. */
  kind: string;
  /** As written, such as "src/old.ts" or "pnpm run build". */
  text: string;
  /** The 0-based line of the passage. */
  line: number;
  state: 'alive' | 'gone' | 'unsure';
  /** If alive: the file or directory, the root-relative glob that matched, or the file that defines the task. */
  resolvedPath?: string;
  /** If gone, and git shows that it existed. */
  pathHistory?: PathHistory;
}

export const checkReferences = (context: ClaimContext): Verdict<ReferenceClaim>[] => [
  ...checkClaims(createScopeChecker, context),
  ...checkClaims(createPathChecker, context),
  ...checkClaims(createTreeChecker, context),
  ...checkClaims(createLinkChecker, context),
  ...checkClaims(createTaskChecker, context),
];

/** Lists the references of the instructions of `context`, in reading order. */
export const listReferences = (context: ClaimContext): Reference[] =>
  checkReferences(context)
    // Dotted names and command arguments that match no file are not references at all.
    .filter(
      ({ claim, current, diagnosis }) =>
        diagnosis ?? current.path ?? (claim.kind !== 'path' || claim.subject.includes('/')),
    )
    .sort(({ claim: { span: a } }, { claim: { span: b } }) => a.line.number - b.line.number || a.start - b.start)
    .map(({ claim: { kind, subject, span }, current: { path }, diagnosis }) => {
      const reference = { kind, text: subject, line: Math.max(kind === 'scope' ? 0 : -1, span.line.number) };
      if (diagnosis) return { ...reference, state: 'gone', pathHistory: diagnosis.pathHistory };
      return path === undefined
        ? { ...reference, state: 'unsure' }
        : { ...reference, state: 'alive', resolvedPath: path };
    });
