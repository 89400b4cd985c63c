import { StoreEditor } from '../../store/edit/store-editor.js';
import { toSubject } from '../../store/render/pointers/subjects.js';
import { sumBy } from '../../util/collections.js';
import { computeShortHash, formatCount, formatPartialList, isBlank, trimBlankLines } from '../../util/text.js';
import { type Offer, toBoxKey } from '../box.js';
import type { PruneStage } from '../stage.js';
import { listTopicSections, type PlannedTopic } from './document.js';
import { describeBudgetObstacles } from './obstacles.js';
import { createOutlines } from './outline.js';
import { planMoves, applyTopics } from './plan.js';

const MAX_LISTED_TITLES = 4;

function createOffer(topic: PlannedTopic): Offer {
  const sections = listTopicSections(topic);
  const text = sections.flatMap(({ headings, body }) => [
    ...headings.slice(-1).flatMap((heading) => [`${'#'.repeat(Math.min(headings.length + 1, 6))} ${heading}`, '']),
    ...trimBlankLines(body),
    ...(body.every(isBlank) ? [] : ['']),
  ]);
  const titles = topic.runs.flatMap((run) =>
    run
      .filter(({ headings }) => headings.length === run[0].headings.length)
      .map(({ headings, entries }) => toSubject(headings.at(-1) ?? entries[0]?.key ?? '')),
  );
  const tokens = sumBy(sections, ({ size }) => size.tokens);
  const copiedCount = sumBy(sections, ({ copiedSize }) => copiedSize.lines);
  const disuse = sections.every((section) => section.disuse !== undefined || section.entries.length === 0)
    ? sections.find((section) => section.disuse)?.disuse
    : undefined;
  const evidence = [
    `${formatPartialList(titles, MAX_LISTED_TITLES)} (${formatCount(
      sumBy(sections, ({ size }) => size.lines),
      'line',
    )}, ${formatCount(tokens, 'token')})`,
    copiedCount > 0 && `a copy of its binding rules (${formatCount(copiedCount, 'line')}) stays`,
    topic.directory !== undefined && `it also loads in \`${topic.directory}/\``,
    disuse,
  ];
  return {
    action: 'move',
    key: toBoxKey(topic.path),
    reason: disuse ? 'unused' : 'over budget',
    fingerprint: computeShortHash(text.join('\n'), 10),
    evidence: evidence.filter(Boolean).join('; '),
    text: text.slice(0, -1),
    keys: sections.flatMap(({ entries }) => entries.map(({ key }) => key)),
    tokens,
  };
}

/** Moves the sections that tasks need least to topic files. Unticking a topic pins its sections. */
export const runMoveStage: PruneStage = (context) => {
  const { store, ask } = context;
  const { documents, topics } = planMoves(context);
  const answers = topics.map((topic) => ({ topic, box: ask(createOffer(topic)) }));
  const listAnswered = (isTicked: boolean) =>
    answers.flatMap(({ topic, box }) => (box?.isTicked === isTicked ? topic : []));
  const [moved, declined] = [listAnswered(true), listAnswered(false)];
  const editor = new StoreEditor(store);
  for (const document of documents) {
    const isOwn = (topic: PlannedTopic) => topic.document === document;
    document.write(editor, moved.filter(isOwn), declined.filter(isOwn));
  }
  const after = moved.length > 0 ? applyTopics(store, documents, moved) : store;
  return {
    boxes: answers.flatMap(({ box }) => box ?? []),
    changes: editor.listChanges(),
    outlines: createOutlines(store, after, moved),
    needsPerson: describeBudgetObstacles(
      after,
      documents,
      topics.filter((topic) => !moved.includes(topic)),
    ),
  };
};
