// Measures and scores the sections of a document, and pins those that must stay whatever the budget.
import { tryRead } from '../../instructions/files.js';
import { findImports, resolveImportPath } from '../../instructions/imports.js';
import { getFileRoles } from '../../model/agents.js';
import { isRedLine, splitIntoRuleUnits } from '../../model/red-lines.js';
import { measureText } from '../../model/size.js';
import type { Snapshot } from '../../model/snapshot.js';
import { stripHeadingDecoration } from '../../store/render/index-lines.js';
import { listReferenceLabels, parseDefinitionLabel } from '../../store/render/links.js';
import { hasBody } from '../../store/render/pointers/segments.js';
import { groupBy } from '../../util/collections.js';
import { splitLines } from '../../util/text.js';
import type { PinReason, ScoredSection, SourceSection } from './document.js';
import { findRoutineTasks, isProcedureStep, scoreHeadings, scoreText } from './need.js';
import { OVERVIEW } from './vocabulary.js';

/** The score of a section about which nothing is known. */
const BASE_SCORE = -0.8;
const MIN_CONVENTION_SCORE = 2;
/** A longer overview is documentation, and is scored like any section. */
const MAX_OVERVIEW_LINES = 15;
/** Commands under a heading with a lower score serve one occasion, such as a release. */
const MIN_COMMAND_HEADING_SCORE = -1.5;

/** Returns, for each routine task, the section that has its command. Those that cover more tasks come first. */
function findCommandSections(sections: readonly SourceSection[]): Set<SourceSection> {
  const candidates = sections
    .map((section) => ({ section, score: scoreHeadings(section.headings), tasks: findRoutineTasks(section.body) }))
    .filter(
      ({ score, section }) =>
        score > MIN_COMMAND_HEADING_SCORE && section.pin !== 'marker-block' && section.disuse === undefined,
    )
    .sort((a, b) => b.tasks.length - a.tasks.length || Math.sign(b.score) - Math.sign(a.score));
  const byTask = new Map<number, SourceSection>();
  for (const { section, tasks } of candidates)
    for (const task of tasks) if (!byTask.has(task)) byTask.set(task, section);
  return new Set(byTask.values());
}

/** Returns the sections with a link definition that other text uses, or that is used by a rule that would be copied. */
function findDefiningSections(sections: readonly SourceSection[]): Set<SourceSection> {
  const definitions = sections.flatMap((section) =>
    section.body.flatMap((line) => parseDefinitionLabel(line) ?? []).map((label) => ({ label, section })),
  );
  if (definitions.length === 0) return new Set();
  const uses = groupBy(
    sections.flatMap((section) => [
      ...listReferenceLabels(section.body).map((label) => ({ label, section })),
      ...listReferenceLabels([...section.headings, ...section.copiedLines]).map((label) => ({
        label,
        section: undefined,
      })),
    ]),
    ({ label }) => label,
  );
  return new Set(
    definitions
      .filter(({ label, section }) => uses.get(label)?.some((use) => use.section !== section))
      .map(({ section }) => section),
  );
}

/** `directory` is the one that the imports of `sections` are relative to. */
export function scoreSections(
  sections: readonly SourceSection[],
  directory: string,
  snapshot: Snapshot,
): ScoredSection[] {
  const [commandSections, definingSections] = [findCommandSections(sections), findDefiningSections(sections)];
  const overview = sections.find(
    (section) =>
      hasBody(section) &&
      OVERVIEW.test(stripHeadingDecoration(section.headings.at(-1) ?? '')) &&
      section.headings.length <= 2,
  );
  return sections.map((section, index) => {
    const { headings, body } = section;
    const imports = findImports(body.join('\n'))
      .flatMap(({ text }) => resolveImportPath(directory, text) ?? [])
      .map((path) => ({ path, text: tryRead(() => snapshot.read(path)) ?? '' }));
    const lines = [...body, ...imports.flatMap(({ text }) => ['', ...splitLines(text)])];
    const size = measureText([...headings.slice(-1), ...lines].join('\n'));
    const textScore = scoreText(splitIntoRuleUnits(lines), size.lines - 1);
    const headingScore = scoreHeadings(headings);
    // A short convention is often a list of examples, which would otherwise count against it.
    const isConvention = headingScore >= MIN_CONVENTION_SCORE && size.lines <= MAX_OVERVIEW_LINES;
    const score =
      BASE_SCORE +
      section.bonus +
      headingScore +
      // Every step of a procedure is an order.
      (isProcedureStep(headings) ? Math.min(0, textScore) : isConvention ? Math.max(0, textScore) : textScore) +
      (findRoutineTasks(body).length > 0 ? (headingScore >= 1 ? 1.5 : 0.8) : 0) +
      (section === overview ? 1.5 : 0) +
      (isRedLine(headings.at(-1) ?? '') ? 2 : 0);
    const pins: [PinReason, boolean][] = [
      ['opening', section === overview && size.lines <= MAX_OVERVIEW_LINES],
      ['commands', commandSections.has(section)],
      ['links', definingSections.has(section)],
      ['import', imports.some(({ path, text }) => getFileRoles(path).length > 0 || isRedLine(text))],
    ];
    const pin = section.pin ?? pins.find(([, applies]) => applies)?.[0];
    return {
      ...section,
      pin,
      index,
      size,
      copiedSize: measureText(section.copiedLines.join('\n')),
      need: 1 / (1 + Math.exp(-score)),
    };
  });
}
