import { parseSharedSource } from '../model/shared-source.js';
import { groupBy, sumBy } from '../util/collections.js';
import { compareText } from '../util/text.js';
import type { RepositoryAudit, VendoredVersion } from './audit.js';
import { findRepeatedRules, type RepeatedRule } from './repeated-rules.js';
import type { Shard } from './shards.js';

/** `name` is `owner/repo`. With an `error`, the repository could not be audited and its counts are 0. */
export type RepositoryResult = RepositoryAudit & { name: string; url: string; commit?: string; error?: string };

export interface OrgResults {
  owner: string;
  shard?: Shard;
  repositories: RepositoryResult[];
}

export interface OrgReport extends OrgResults {
  totals: Record<'repositories' | 'withMemory' | 'failed' | 'tokens' | 'errors' | 'warnings', number>;
  /** For each source, the newest version that any repository has vendored, and the repositories that lack it. */
  sharedStores: (VendoredVersion & { repositories: number; behind: string[] })[];
  repeatedRules: RepeatedRule[];
}

export const countFindings = ({ findings }: RepositoryAudit, severity: string): number =>
  findings.filter((finding) => finding.severity === severity).length;

/** Aggregates `results`. The report does not depend on their order, so any sharding gives the same one. */
export function createOrgReport({ owner, shard, ...results }: OrgResults, minRepositories: number): OrgReport {
  const repositories = results.repositories.toSorted((a, b) => b.tokens - a.tokens || compareText(a.name, b.name));
  const sharedStores = summarizeSharedStores(repositories);
  const sourceNames = sharedStores.map(({ source }) => parseSharedSource(source).repository.toLowerCase());
  return {
    owner,
    shard,
    totals: {
      repositories: repositories.length,
      withMemory: repositories.filter(({ files }) => files > 0).length,
      failed: repositories.filter(({ error }) => error !== undefined).length,
      tokens: sumBy(repositories, ({ tokens }) => tokens),
      errors: sumBy(repositories, (repository) => countFindings(repository, 'error')),
      warnings: sumBy(repositories, (repository) => countFindings(repository, 'warning')),
    },
    sharedStores,
    repeatedRules: findRepeatedRules(repositories, new Set(sourceNames), minRepositories),
    repositories,
  };
}

function summarizeSharedStores(repositories: readonly RepositoryResult[]): OrgReport['sharedStores'] {
  const uses = repositories
    .flatMap(({ name, extends: versions }) => versions.map((version) => ({ name, version })))
    .sort((a, b) => Date.parse(b.version.committedAt) - Date.parse(a.version.committedAt));
  return [...groupBy(uses, ({ version }) => version.source).values()].map((group) => {
    const newest = group[0].version;
    const behind = group.filter(({ version }) => version.entriesHash !== newest.entriesHash).map(({ name }) => name);
    return { ...newest, repositories: group.length, behind: behind.sort(compareText) };
  });
}
