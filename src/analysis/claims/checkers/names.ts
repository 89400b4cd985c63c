import { type CodeQuery, matchesQuery, searchCode } from '../../../repository/code-search.js';
import { getStem } from '../../../repository/file-kinds.js';
import { createHistorySearch } from '../../../repository/history-search.js';
import { WELL_KNOWN_PRODUCTS } from '../../../repository/manifests/products.js';
import { readFile, type RepositoryIndex } from '../../../repository/repository-index.js';
import { createLazyGetter, deduplicate, groupBy, memoize } from '../../../util/collections.js';
import { zip } from '../../../util/sequences.js';
import {
  type CheckerFactory,
  type Claim,
  type ClaimContext,
  type Diagnosis,
  FAILS,
  formatStamp,
  type Resolution,
  type StaleProof,
  UNKNOWN,
} from '../claim.js';
import { listNames, type NameKind, type NameMention } from '../extract/names.js';
import { findEnclosingInline } from '../text/lines.js';
import { isAlsoNamed, isExample } from '../text/wording.js';
import { createDefinitionQuery, createUsageQuery, isDeclaredInSample, listDerivations } from './definitions.js';
import { findRename } from './renames.js';

interface NameClaim extends Claim, NameMention {
  /** Shared by all claims of the same name in the same notation. */
  queries: { usage: CodeQuery; definition: CodeQuery };
}

/** Other programs read these, so they keep working after the code stops naming them. */
const EXTERNAL_VARIABLE =
  /^(GITHUB|GH|GIT|NODE|NPM|RUST|CARGO|CGO|PYTHON|UV|PIP|AWS|DOCKER|XDG|LD|CLAUDE_CODE|OTEL|HTTPS?|NO|ANTHROPIC|OPENAI)_/;
/** The agent's own tools and hooks, and the names of case styles. Code often has these names too. */
const EXTERNAL_SYMBOL =
  /^(run_in_background|subagent_type|AskUserQuestion|Todo(Read|Write)|Web(Fetch|Search)|(Multi|Notebook)?Edit|Read|Write|Bash|Grep|Glob|Task|Agent|ExitPlanMode|(Pre|Post)ToolUse)$|^(camel|Pascal|(UPPER_|SCREAMING_)?(snake|SNAKE))_?([cC]ase|CASE)$/;
const PREFIXES: Partial<Record<NameKind, string>> = { flag: '--', package: '@', route: '/' };

function isProjectName(mention: NameMention): boolean {
  const { kind, span } = mention;
  if (EXTERNAL_VARIABLE.test(span.text) || EXTERNAL_SYMBOL.test(span.text)) return false;
  // The code samples and prose of a prompt are often about any project.
  if (
    span.line.instruction.isPrompt &&
    (/file|port|route/.test(kind) || isExample(span) || (kind === 'symbol' && !findEnclosingInline(span)))
  )
    return false;
  return kind !== 'symbol' || !WELL_KNOWN_PRODUCTS.has(span.text.toLowerCase());
}

const listPathNames = (path: string): string[] => [...path.split('/').slice(0, -1), getStem(path)];

/** Checks that the functions, types, variables, flags and ports that the project defined are still in its code. */
function createCodeChecker(
  context: ClaimContext,
  isChecked: (kind: NameKind) => boolean,
): ReturnType<CheckerFactory<NameClaim>> {
  const { repository, listCodeFiles } = context;
  const getPathNames = createLazyGetter(() => new Set(repository.snapshot.paths().flatMap(listPathNames)));
  const queriesByKey = new Map<string, NameClaim['queries']>();
  let searchHistory = createHistorySearch(repository, []);
  const prepareSearch = (missing: Iterable<NameClaim>) => {
    searchHistory = createHistorySearch(
      repository,
      deduplicate(Array.from(missing, ({ queries }) => queries.definition)),
    );
  };

  function toClaim(mention: NameMention): NameClaim {
    const { kind, span, owner, arity } = mention;
    const key = [kind, span.text, owner, arity, span.line.block.kind === 'code'].join();
    const queries = queriesByKey.get(key) ?? {
      usage: createUsageQuery(mention),
      definition: createDefinitionQuery(mention),
    };
    queriesByKey.set(key, queries);
    return { ...mention, subject: (PREFIXES[kind] ?? '') + span.text, queries };
  }

  /** Returns the `queries` that no file of `paths` matches. Returns none if a file is unavailable. */
  function findUnmatched(queries: readonly CodeQuery[], paths = listCodeFiles()): Set<CodeQuery> {
    const { matches, isComplete } = searchCode(deduplicate(queries), paths, repository.scan(paths));
    return new Set(isComplete ? queries.filter((query) => !matches.has(query)) : []);
  }

  function listMissing(claims: readonly NameClaim[], paths?: readonly string[]): NameClaim[] {
    const unmatched = findUnmatched(
      claims.map(({ queries }) => queries.usage),
      paths,
    );
    return claims.filter(({ queries }) => unmatched.has(queries.usage));
  }

  function resolveCurrent(claims: readonly NameClaim[]): Resolution[] {
    // A tracked file is a reference. A 'file' claim is about one that the program reads or writes at run time.
    const isPathName = ({ kind, span, owner }: NameClaim) =>
      kind === 'file'
        ? repository.tree.findBySuffix(span.text).length > 0
        : getPathNames().has(span.text) && owner === undefined;
    const missing = listMissing(claims).filter(
      (claim) => !isPathName(claim) && !(claim.kind === 'symbol' && isDeclaredInSample(claim)),
    );
    const toQuery = memoize((word: string): CodeQuery => ({ word }));
    const unmatched = findUnmatched(missing.flatMap(listDerivations).flat().map(toQuery));
    const failing = new Set(
      missing.filter((claim) =>
        listDerivations(claim).every((words) => words.some((word) => unmatched.has(toQuery(word)))),
      ),
    );
    if (!repository.history.isReview) prepareSearch(failing);
    return claims.map((claim) => (failing.has(claim) ? FAILS : UNKNOWN));
  }

  function resolveEarlier(claims: readonly NameClaim[], index: RepositoryIndex): Resolution[] {
    const { matchesByQuery, deletedPaths } = searchHistory(index);
    const deletedByStem = groupBy(deletedPaths, getStem);
    return claims.map(({ kind, span, owner, queries }) => {
      const paths = matchesByQuery.get(queries.definition)?.map((each) => each.path) ?? [];
      const path = paths.find((each) => getStem(each) === span.text) ?? paths[0];
      if (path) return { state: 'holds', path, test: (text) => matchesQuery(text, queries.usage, path) };
      // A component or module has the name of its file.
      const namedFile = /symbol|slug/.test(kind) && owner === undefined ? deletedByStem.get(span.text)?.[0] : undefined;
      return namedFile
        ? { state: 'holds', path: namedFile, test: (text, filePath) => text !== '' && filePath === namedFile }
        : FAILS;
    });
  }

  function diagnose(claim: NameClaim, { change }: StaleProof): Diagnosis | undefined {
    const { kind, span, owner, arity } = claim;
    if (!change || (kind === 'file' && repository.history.getDeletedFiles().findBySuffix(span.text).length > 0))
      return undefined;
    const format = (name: string) =>
      kind === 'port'
        ? `port ${name}`
        : `\`${PREFIXES[kind] ?? ''}${owner ? `${owner}.` : ''}${name}${arity === undefined ? '' : `/${arity}`}\``;
    const title = format(span.text).replace(/^p/, 'P');
    const { newName = '', isCertain = false } = findRename(change, span.text) ?? {};
    const currentPath = change.movedTo ?? change.path;
    const exists =
      newName !== '' &&
      (newName === getStem(currentPath) ||
        matchesQuery(readFile(repository, currentPath) ?? '', { word: newName }) ||
        findUnmatched([{ word: newName }]).size === 0);
    // A line that has both names describes the rename itself.
    if (exists && isAlsoNamed(span, newName)) return undefined;
    if (exists && isCertain && kind !== 'route') {
      const cause = `${title} became ${format(newName)}`;
      return { message: `${cause} in \`${change.path}\`, ${formatStamp(change)}.`, cause, replacement: newName };
    }
    const hint = exists ? `Did you mean ${format(newName)}?` : 'Correct the line or remove it.';
    return {
      message: `${title} is no longer in the code: it left \`${change.path}\` ${formatStamp(change)}. ${hint}`,
      cause: `${title} left the code`,
    };
  }

  return {
    extract() {
      if (repository.history.listCommits().length === 0) return [];
      const claims = context
        .listOwnLines()
        .flatMap(listNames)
        .filter((each) => isChecked(each.kind) && isProjectName(each))
        .map(toClaim);
      const base = claims.length > 0 ? context.getBase() : undefined;
      if (!base) return claims;
      // Most changes remove no name, so a review reads the other files only for a name that left the changed ones.
      const missing = listMissing(
        claims,
        listCodeFiles().filter((path) => base.differences.has(path)),
      );
      prepareSearch(missing);
      return [...zip(missing, missing.length > 0 ? resolveEarlier(missing, base) : [])].flatMap(([claim, { state }]) =>
        state === 'holds' ? claim : [],
      );
    },
    resolve: (claims, index) => (index === repository ? resolveCurrent(claims) : resolveEarlier(claims, index)),
    diagnose,
  };
}

export const createNameChecker: CheckerFactory<NameClaim> = (context) =>
  createCodeChecker(context, (kind) => kind !== 'port');

/** A port is a value, but it is checked as a name is: no code contains the number any more. */
export const createPortChecker: CheckerFactory<NameClaim> = (context) =>
  createCodeChecker(context, (kind) => kind === 'port');
