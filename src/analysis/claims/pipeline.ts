import type { DatedCommit } from '../../model/history.js';
import { type FileCondition, findBreakingChanges } from '../../repository/breaking-change.js';
import { hasChanged } from '../../repository/repository-index.js';
import { deduplicate, groupBy } from '../../util/collections.js';
import { zip } from '../../util/sequences.js';
import type {
  Checker,
  CheckerFactory,
  Claim,
  ClaimContext,
  Diagnosis,
  Resolution,
  ResolvedClaim,
  StaleProof,
  Verdict,
} from './claim.js';
import { isFixDoubtful, isHistorical, isNegated, mayDescribeAbsence } from './text/wording.js';

/** Each checker examines at most this many revisions in a round, so that the cost does not grow with the history. */
const MAX_REVISIONS = 40;

/** `isSentenceProven` is false if only an older wording of the claim is known to have held. */
type DatedProof<R extends Resolution> = StaleProof<R> & { isSentenceProven: boolean; condition?: FileCondition };

/** Extracts the claims of one kind and judges each: it is stale if it held after it was written and fails now. */
export function checkClaims<C extends Claim, R extends Resolution>(
  createChecker: CheckerFactory<C, R>,
  context: ClaimContext,
): Verdict<C>[] {
  const { repository } = context;
  const checker = createChecker(context);
  const isAffected = ({ paths }: C) => {
    const base = paths && !checker.diagnoseUnproven ? context.getBase() : undefined;
    return !paths || !base || hasChanged(base, paths);
  };
  const claims = checker.extract().filter(isAffected);
  if (claims.length === 0) return [];
  const resolved = Array.from(zip(claims, checker.resolve(claims, repository)), ([claim, current]) => ({
    claim,
    current,
  }));
  const suspects = new Set(
    resolved.filter(({ claim, current }) => /fails|approximate/.test(current.state) && !isHistorical(claim.span)),
  );
  const proofs = findProofs(
    checker,
    [...suspects].filter(({ claim }) => checker.mayHaveHeld?.(claim) !== false),
    context,
  );
  const changes = findBreakingChanges(
    repository,
    [...proofs.values()].flatMap(({ condition }) => condition ?? []),
  );
  const peers = groupBy(resolved, ({ claim }) => claim.span.line.instruction);

  function diagnose({ claim, current }: ResolvedClaim<C, R>): Diagnosis | undefined {
    const { span } = claim;
    const proof = proofs.get(claim);
    if (!proof) {
      const diagnosis = checker.diagnoseUnproven?.(claim, current, peers.get(span.line.instruction) ?? []);
      return diagnosis && !isNegated(span) ? { ...diagnosis, replacement: undefined } : undefined;
    }
    if (!proof.isSentenceProven && mayDescribeAbsence(span)) return undefined;
    const change = proof.condition && changes.get(proof.condition);
    const diagnosis = checker.diagnose(claim, { ...proof, change });
    // A rule against something stays true when it is deleted, but loses its target when it moves.
    if (!diagnosis || (isNegated(span) && diagnosis.pathHistory?.movedTo === undefined)) return undefined;
    const isFixSafe = proof.isSentenceProven && !isFixDoubtful(span) && !repository.history.isShallow();
    return { commit: change?.commit, day: change?.day, ...diagnosis, ...(!isFixSafe && { replacement: undefined }) };
  }
  return resolved.map((each) => (suspects.has(each) ? { ...each, diagnosis: diagnose(each) } : each));
}

/** Resolves each of `suspects` at the commits since it was written, until one is found at which it held. */
function findProofs<C extends Claim, R extends Resolution>(
  checker: Checker<C, R>,
  suspects: readonly ResolvedClaim<C, R>[],
  { repository, memoryHistory }: ClaimContext,
): Map<C, DatedProof<R>> {
  const proofs = new Map<C, DatedProof<R>>();
  const recentCommits = suspects.length > 0 ? memoryHistory.listRecentCommits() : [];
  if (recentCommits.length === 0) return proofs;
  const dates = memoryHistory.dateClaims(suspects.map(({ claim }) => claim));
  let pending = Array.from(zip(suspects, dates), ([suspect, { sentence, phrase }]) => {
    // A claim may be written just before the code that makes it true, so later commits count too.
    const laterCommits = [
      ...recentCommits,
      ...memoryHistory.listCommits([suspect.claim.span.line.instruction]).slice(0, 1),
    ];
    const listCommitsFrom = (first?: DatedCommit) =>
      first ? [first, ...laterCommits.filter(({ age }) => age < first.age)] : [];
    return { ...suspect, sentence, commits: deduplicate([...listCommitsFrom(sentence), ...listCommitsFrom(phrase)]) };
  });

  while ((pending = pending.filter(({ claim, commits }) => commits.length > 0 && !proofs.has(claim))).length > 0) {
    const groups = [...groupBy(pending, ({ commits }) => commits.shift() as DatedCommit)]
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, MAX_REVISIONS);
    const rounds = [...zip(groups, repository.getRevisions(groups.map(([commit]) => commit)))];
    repository.readBlobs(
      rounds.flatMap(([[, group], { differences }]) =>
        group.flatMap(({ claim }) => claim.paths?.map((path) => differences.get(path)) ?? []),
      ),
    );
    for (const [[since, group], earlierIndex] of rounds) {
      const affected = group.filter(({ claim }) => hasChanged(earlierIndex, claim.paths ?? ['']));
      if (affected.length === 0) continue;
      for (const [{ claim, current, sentence }, earlier] of zip(
        affected,
        checker.resolve(
          affected.map((each) => each.claim),
          earlierIndex,
        ),
      )) {
        if (earlier.state !== 'holds' && !(earlier.state === 'approximate' && current.state === 'fails')) continue;
        const { path, test } = earlier;
        proofs.set(claim, {
          current,
          earlier,
          earlierIndex,
          isAtOrigin: since === sentence && !repository.history.isReview && !repository.history.isShallow(),
          isSentenceProven: sentence !== undefined && since.age <= sentence.age,
          condition: path !== undefined && test ? { path, since, test } : undefined,
        });
      }
    }
  }
  return proofs;
}
