// Moves the sections of a hand-written file to topic files, verbatim apart from their link destinations.
import { posix } from 'node:path';
import { tryRead } from '../../instructions/files.js';
import { listHeadingAnchors } from '../../markdown/anchors.js';
import { findUnclosedFence } from '../../markdown/fences.js';
import { findMarkerBlocks } from '../../markdown/marker-blocks.js';
import { getBaseName, getParentDirectory } from '../../model/file-tree.js';
import { type FileChange, overlayChanges } from '../../model/snapshot.js';
import { applySplices, type Splice } from '../../store/edit/splice.js';
import { CLAUDE_RULE_DIRECTORY } from '../../model/targets/claude-rules.js';
import { closeUnterminatedFences } from '../../store/import/fences.js';
import type { Store } from '../../store/load/store.js';
import { getFileTree } from '../../store/render/fragments.js';
import {
  findMissingDefinitions,
  formatDestination,
  listDestinations,
  addAnchorPaths,
  moveLinks,
  resolveDestination,
  stripAnchorPaths,
} from '../../store/render/links.js';
import { findBindingLines } from '../../store/render/pointers/binding-rules.js';
import { createAnchorMatcher, listOwnAnchors } from '../../store/render/pointers/entry-pointers.js';
import { detectLanguage, PHRASES } from '../../store/render/pointers/phrases.js';
import { splitSegments } from '../../store/render/pointers/segments.js';
import { formatPointer } from '../../store/render/pointers/sentence.js';
import {
  type MemoryDocument,
  mustKeepHeading,
  type PinReason,
  type PlannedTopic,
  type ScoredSection,
} from './document.js';
import {
  type FileSection,
  findPointer,
  insertKeepComment,
  KEEP_COMMENT,
  type MarkdownFile,
  parseMarkdownFile,
} from './markdown-file.js';
import { scoreSections } from './score.js';
import { createWrapper } from './wrap.js';

/** In a hard-wrapped file, each line of a pointer counts towards the budget. */
const MAX_POINTER_LINES = 2;

/** Returns the path of the rule that makes Claude Code read the topic `topicPath` when it works in the topic's directory. */
export const getPathRuleFile = (topicPath: string): string => `.claude/rules/${getBaseName(topicPath)}`;

/** Returns the conversions of links between the file `path` and its topic file. */
export function createLinkConverters({ snapshot }: Store, path: string, topicPath: string) {
  const [tree, main] = [() => getFileTree(snapshot), formatDestination(topicPath, path)];
  return {
    toTopic: (text: string) => addAnchorPaths(moveLinks(text, path, topicPath, tree), main),
    toMain: (text: string) => moveLinks(stripAnchorPaths(text, main), topicPath, path, tree),
  };
}

/** Returns the anchors, with "#", of the links from other files to the files `paths`. */
export function listIncomingAnchors({ snapshot }: Store, paths: readonly string[]): string[] {
  const sources = paths.flatMap((path) => snapshot.findMarkdownContaining?.(`${getBaseName(path)}#`) ?? []);
  return sources.flatMap((source) =>
    listDestinations(tryRead(() => snapshot.read(source)) ?? '')
      .filter(({ path, anchor }) => anchor && paths.includes(resolveDestination(getParentDirectory(source), path)))
      .map(({ anchor }) => anchor),
  );
}

/** Returns a function that tells why a section of `file` cannot move, going by its source text. */
function createPinFinder(
  store: Store,
  path: string,
  file: MarkdownFile,
): (section: FileSection, index: number) => PinReason | undefined {
  const { sections, lines } = file;
  const { topics_dir } = store.config;
  const markerBlocks = findMarkerBlocks(lines);
  const unclosedLine = findUnclosedFence(lines.join('\n'))?.line ?? Infinity;
  const keptPaths = sections.flatMap(({ headings, from }, index) =>
    headings.length > 0 && lines.slice(from, sections[index + 1]?.from).some((line) => line.trim() === KEEP_COMMENT)
      ? [headings]
      : [],
  );
  const hasTitle = /^(# |=)/.test(lines[(sections[1]?.bodyFrom ?? 0) - 1] ?? '');
  const { toTopic, toMain } = createLinkConverters(store, path, `${topics_dir}/topic.md`);
  return (section, index) => {
    const { headings, from, to, body } = section;
    const text = body.join('\n');
    if (markerBlocks.some((block) => block.from < to && block.to > from)) return 'marker-block';
    if (to > unclosedLine || closeUnterminatedFences(body).closedFenceCount > 0) return 'unclosed-fence';
    if (index === 0 || (index === 1 && hasTitle)) return 'opening';
    if (keptPaths.some((kept) => kept.every((heading, depth) => heading === headings[depth]))) return 'kept';
    if (findPointer(section, path, topics_dir)) return 'pointer';
    return toMain(toTopic(text)) === text ? undefined : 'links';
  };
}

/** `paths` are files of one directory with the same `text`. They share their topics. */
export function createHandWrittenDocument(
  store: Store,
  paths: [string, ...string[]],
  text: string,
  home: string,
  supportsPathRules: boolean,
): MemoryDocument {
  const [path] = paths;
  const file = parseMarkdownFile(text);
  const findPin = createPinFinder(store, path, file);
  const isLinked = createAnchorMatcher([...listOwnAnchors(text), ...listIncomingAnchors(store, paths)]);
  const sourceSections = file.sections.map((section, index) => ({
    ...section,
    copiedLines: findBindingLines(section).map((line) => section.body[line] ?? ''),
    isLinked: isLinked(section),
    pin: findPin(section, index),
    entries: [],
    bonus: 0,
  }));
  const sections = scoreSections(sourceSections, getParentDirectory(path), store.snapshot);
  const [language, wrap] = [detectLanguage(text), createWrapper(file.lines)];
  const exists = (named: string) =>
    [home, ''].some((base) => getFileTree(store.snapshot).has(posix.join(base, named).replace(/\/$/, '')));
  const documentTitle = sections[1]?.pin === 'opening' ? sections[1].headings[0] : undefined;
  const locate = (section?: ScoredSection) => file.sections[section?.index ?? 0] as FileSection;
  const { lineEnding, getStart, getEnd } = file;
  const joinParagraphs = (paragraphs: readonly string[]) => paragraphs.filter(Boolean).join(lineEnding.repeat(2));

  function renderTopic(topic: PlannedTopic): { edits: Splice[]; changes: FileChange[] } {
    const segments = topic.runs.flatMap((run) =>
      splitSegments(run, mustKeepHeading, sections[run[0].index + run.length]),
    );
    const moved = segments.flat();
    const anchors = listHeadingAnchors(moved.map(({ headings }) => ({ text: headings.at(-1) ?? '' })));
    const destination = formatDestination(path, topic.path);
    const edits = segments.map((segment, index) => {
      const [first] = segment;
      const anchor = index === 0 ? '' : `#${anchors[moved.indexOf(first)] ?? ''}`;
      const options = { language, exists, documentTitle, destination: destination + anchor };
      const full = wrap(formatPointer(segment, options));
      const pointer =
        full.length > MAX_POINTER_LINES ? wrap(formatPointer(segment, { ...options, isBrief: true })) : full;
      const replacement = joinParagraphs([pointer.join(lineEnding), first.copiedLines.join(lineEnding)]);
      return {
        from: getEnd(locate(first).bodyFrom),
        to: getEnd(locate(segment.at(-1)).to),
        text: lineEnding.repeat(2) + replacement,
      };
    });
    const bodies = segments.map((segment) =>
      text.slice(getStart(locate(segment[0]).from), getEnd(locate(segment.at(-1)).to)),
    );
    const definitions = findMissingDefinitions(
      moved.flatMap(({ headings, body }) => [...headings.slice(-1), ...body]),
      file.lines,
    );
    const topicText = createLinkConverters(store, path, topic.path).toTopic(
      joinParagraphs([...bodies, definitions.join(lineEnding)]),
    );
    const changes = [{ path: topic.path, text: topicText + lineEnding }];
    if (topic.directory === undefined) return { edits, changes };
    const { before, workIn, read } = PHRASES[language];
    const rulePath = getPathRuleFile(topic.path);
    const frontMatter = CLAUDE_RULE_DIRECTORY.formatFrontMatter(
      CLAUDE_RULE_DIRECTORY.patterns([`${topic.directory}/**`]),
    );
    const sentence = read(
      before([workIn(`\`${topic.directory}/\``)]),
      `[${topic.path}](${formatDestination(rulePath, topic.path)})`,
      true,
    );
    return {
      edits,
      changes: [...changes, { path: rulePath, text: `${frontMatter}\n${sentence}\n`.replaceAll('\n', lineEnding) }],
    };
  }

  function listChanges(moved: readonly PlannedTopic[], declined: readonly PlannedTopic[]): FileChange[] {
    const rendered = moved.map(renderTopic);
    // The comment pins subsections too, so only the outermost sections of a run get one.
    const pinned = declined.flatMap(({ runs }) =>
      runs.flatMap((run) => run.filter(({ headings }) => headings.length === run[0].headings.length)),
    );
    const edits = [
      ...rendered.flatMap((topic) => topic.edits),
      ...pinned.map((section) => insertKeepComment(file, locate(section))),
    ];
    const newText = applySplices(text, edits);
    return [
      ...(edits.length > 0 ? paths : []).map((each) => ({ path: each, text: newText })),
      ...rendered.flatMap(({ changes }) => changes),
    ];
  }

  return {
    paths,
    home,
    sections,
    supportsPathRules,
    preview: (current, topics) => ({ ...current, snapshot: overlayChanges(current.snapshot, listChanges(topics, [])) }),
    write: (editor, moved, declined) => {
      for (const change of listChanges(moved, declined)) editor.writeFile(change.path, change.text);
    },
  };
}
