import { tryRead } from '../../instructions/files.js';
import { RULES } from '../../lint/catalog.js';
import { createSecretMask, createStoreContext } from '../../lint/check.js';
import { compareFindings } from '../../model/finding.js';
import { type FileAdditions, parsePatch, parseRawDiff, RAW_DIFF_OPTIONS } from '../../repository/diff.js';
import type { Review } from '../../review/model.js';
import {
  describeMatches,
  listCheckedEntries,
  matchRules,
  RULE_VIOLATION,
  type RuleMatches,
} from '../../review/rule-violations.js';
import type { Store } from '../../store/load/store.js';
import { splitLines } from '../../util/text.js';
import { DAY_MS } from '../../util/time.js';
import { createLineMatcher } from '../timed-search.js';
import type { Git } from './git.js';
import { fetchBlobs } from './partial-clone.js';

// With renames detected, a moved file adds no lines. No configured diff program runs.
const PATCH_OPTIONS = [
  '-p',
  '-U0',
  '-M',
  '--relative',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--dst-prefix=b/',
];

const MAX_RECENT_COMMITS = 300;

interface CheckedChange {
  git: Git;
  base: string;
  /** Undefined for the working tree. */
  head?: string;
  /** The store of `head`. */
  store: Store;
  now: number;
}

function readUntrackedFiles(git: Git, { snapshot }: Store): FileAdditions[] {
  return git.readFields(['ls-files', '-z', '--others', '--exclude-standard']).map((path) => {
    const lines = splitLines(tryRead(() => snapshot.read(path)) ?? '');
    return { path, lines: lines.map((text, index) => ({ line: index + 1, text })) };
  });
}

/** Returns `review` with a finding for each added line that matches an entry's `reject` pattern. */
export async function addRuleViolations(
  review: Review,
  { git, base, head, store, now }: CheckedChange,
): Promise<Review> {
  if (listCheckedEntries(store, now).length === 0) return review;
  // Without `--text`, a `-diff` attribute that the change itself adds would hide its lines.
  const patch = git.readText(['diff', '--text', ...PATCH_OPTIONS, base, ...(head ? [head] : []), '--']);
  const textFiles = parsePatch(patch).filter(({ lines }) => !lines.some(({ text }) => text.includes('\0')));
  const additions = [...textFiles, ...(head ? [] : readUntrackedFiles(git, store))];
  const problems = matchRules(store, now, additions, createLineMatcher()).flatMap(describeMatches);
  if (problems.length === 0) return review;
  const severity = store.config.rules[RULE_VIOLATION] === 'error' ? 'error' : RULES[RULE_VIOLATION].severity;
  const mask = await createSecretMask(createStoreContext(store, now));
  const findings = mask(problems.map((problem) => ({ rule: RULE_VIOLATION, severity, ...problem })));
  return { ...review, findings: [...review.findings, ...findings].sort(compareFindings), affectsMemory: true };
}

/** Returns the matches in the lines that the commits of the last `hit_window_days` added to the branch at `head`. */
export function findRecentMatches(git: Git, head: string, store: Store, now: number): RuleMatches[] {
  if (listCheckedEntries(store, now).length === 0) return [];
  const since = new Date(now - store.config.hit_window_days * DAY_MS).toISOString();
  const range = [
    '--first-parent',
    '--diff-merges=first-parent',
    '--min-parents=1',
    '--no-show-signature',
    '--format=',
    `--since=${since}`,
    `-${MAX_RECENT_COMMITS}`,
    head,
    '--',
  ];
  const changes = parseRawDiff(git.readFields(['log', ...RAW_DIFF_OPTIONS, ...range])).flatMap(
    (section) => section.changes,
  );
  fetchBlobs(
    git,
    changes.flatMap(({ oldBlob, newBlob }) => [oldBlob ?? [], newBlob ?? []].flat()),
  );
  return matchRules(store, now, parsePatch(git.readText(['log', ...PATCH_OPTIONS, ...range])), createLineMatcher());
}
