import { markdownTable } from 'markdown-table';
import { formatLocation } from '../model/finding.js';
import { countFindings, type OrgReport, type RepositoryResult } from '../org/report.js';
import { formatCount, formatNumber, formatPartialList } from '../util/text.js';
import { escapeInlineMarkdown as escape, escapeMarkup } from './escape.js';

const MAX_RULES = 100;
const MAX_FINDINGS_PER_REPOSITORY = 10;

const getShortName = (name: string): string => name.slice(name.indexOf('/') + 1);

const formatNames = (names: readonly string[], limit: number): string =>
  escape(formatPartialList(names.map(getShortName), limit));

const formatLink = (text: string, url: string): string =>
  `[${escape(text)}](${encodeURI(url).replace(/[()]/g, (mark) => (mark === '(' ? '%28' : '%29'))})`;

const formatOverflow = (count: number, noun: string): string[] =>
  count > 0 ? [`… and ${formatCount(count, `more ${noun}`)} in the JSON report.`] : [];

/** `align` has an `l` or an `r` for each column. */
const formatTable = (header: string[], rows: string[][], align: string): string[] =>
  rows.length > 0 ? [markdownTable([header, ...rows], { align: align.split(''), alignDelimiters: false })] : [];

const formatSection = (title: string, blocks: readonly string[]): string[] =>
  blocks.length > 0 ? [`## ${title}`, ...blocks] : [];

export function renderOrgReport(report: OrgReport): string {
  const { owner, shard, totals, repositories } = report;
  const failures = repositories.flatMap(({ name, error }) => (error ? `- **${escape(name)}:** ${escape(error)}` : []));
  const withoutMemory = repositories.filter(({ files, error }) => files === 0 && !error).map(({ name }) => name);
  const headline = [
    `${formatNumber(totals.withMemory)} of ${formatCount(totals.repositories, 'repository', 'repositories')} with a memory`,
    formatCount(totals.errors, 'error'),
    formatCount(totals.warnings, 'warning'),
    ...(totals.failed > 0 ? [`${formatNumber(totals.failed)} not audited`] : []),
  ];
  return [
    `**${escape(owner)}${shard ? ` (shard ${shard.index}/${shard.count})` : ''}: ${headline.join(', ')}**`,
    ...formatSection('Not audited', failures.length > 0 ? [failures.join('\n')] : []),
    ...formatSection('Shared stores', formatSharedStores(report)),
    ...formatSection('Rules that belong in a shared store', formatRepeatedRules(report)),
    ...formatSection('Repositories', formatRepositories(report)),
    ...formatSection('Findings', repositories.flatMap(formatFindingList)),
    ...formatSection('No memory', withoutMemory.length > 0 ? [formatNames(withoutMemory, Infinity)] : []),
  ].join('\n\n');
}

function formatSharedStores({ sharedStores }: OrgReport): string[] {
  const rows = sharedStores.map(({ source, commit, committedAt, repositories, behind }) => [
    escape(source),
    escape(`\`${commit.slice(0, 7)}\` (${committedAt.slice(0, 10)})`),
    formatNumber(repositories),
    formatNumber(behind.length),
  ]);
  return formatTable(['Source', 'Newest version in use', 'Repositories', 'Behind'], rows, 'llrr');
}

function formatRepeatedRules({ repeatedRules }: OrgReport): string[] {
  const rows = repeatedRules
    .slice(0, MAX_RULES)
    .map(({ text, repositories, sharedStore }) => [
      escape(text.replaceAll('**', '')) + (sharedStore ? ` _(already in ${escape(sharedStore)})_` : ''),
      formatNumber(repositories.length),
      formatNames(repositories, 3),
    ]);
  return [
    ...formatTable(['Rule', 'Copies', 'In'], rows, 'lrl'),
    ...formatOverflow(repeatedRules.length - MAX_RULES, 'rule'),
  ];
}

function formatRepositories({ repositories, sharedStores }: OrgReport): string[] {
  const behindBySource = new Map(sharedStores.map(({ source, behind }) => [source, new Set(behind)]));
  const formatVersions = ({ name, extends: versions }: RepositoryResult) =>
    versions.map(
      ({ source, commit }) =>
        `${source} \`${commit.slice(0, 7)}\`${behindBySource.get(source)?.has(name) ? ' (behind)' : ''}`,
    );
  const rows = repositories
    .filter(({ files }) => files > 0)
    .map((repository) => [
      formatLink(getShortName(repository.name), repository.url),
      ...[
        repository.tokens,
        repository.lines,
        countFindings(repository, 'error'),
        countFindings(repository, 'warning'),
      ].map(formatNumber),
      escape(formatVersions(repository).join(', ')),
    ]);
  return formatTable(
    ['Repository', 'Always-loaded tokens', 'Lines', 'Errors', 'Warnings', 'Shared store'],
    rows,
    'lrrrrl',
  );
}

function formatFindingList({ name, url, commit = 'HEAD', findings }: RepositoryResult): string[] {
  if (findings.length === 0) return [];
  const items = findings.slice(0, MAX_FINDINGS_PER_REPOSITORY).map((finding) => {
    const link = formatLink(formatLocation(finding), `${url}/blob/${commit}/${finding.file}?plain=1#L${finding.line}`);
    return `- ${finding.severity === 'error' ? '❌' : '⚠️'} ${link} ${escape(finding.message)}`;
  });
  const summary = `${escapeMarkup(getShortName(name))}: ${formatCount(findings.length, 'finding')}`;
  const overflow = formatOverflow(findings.length - items.length, 'finding');
  return [`<details>\n<summary>${summary}</summary>`, items.join('\n'), ...overflow, '</details>'];
}
