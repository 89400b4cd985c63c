import { FenceTracker } from '../../markdown/fences.js';
import { type Entry, getEntryHeadings, isOnDemand, isProtected } from '../../model/entry.js';
import { FileTree, getBaseName, getParentDirectory } from '../../model/file-tree.js';
import { createIgnoreMatcher } from '../../model/git-ignore.js';
import { findNestedDirectory, isNestedTarget } from '../../model/nested-targets.js';
import { listGeneratedEntries } from '../../model/route.js';
import { toFileGlobs } from '../../model/scope.js';
import { resolveRealPath, type Snapshot } from '../../model/snapshot.js';
import { resolveTarget } from '../../model/targets/catalog.js';
import type { Target } from '../../model/targets/target.js';
import { groupBy, createLazyGetter } from '../../util/collections.js';
import { computeShortHash, splitLines, slugify } from '../../util/text.js';
import type { Store } from '../load/store.js';
import { parseHostFile } from './block.js';
import { type Topic, listTopics } from './topics.js';

/** A file that the config's `targets` require. */
export interface ExpectedFile {
  path: string;
  entries: readonly Entry[];
  /** Whether every session at the project's root gets it. Such a file also holds the core file's text. */
  alwaysLoaded: boolean;
  frontMatter?: string;
  /** The topics that it has pointers to. */
  topics?: readonly Topic[];
  /** The directory that it applies to, if it is a nested file or one of its topics. */
  home?: string;
  /** The topic that it holds, if it is a topic file. */
  topic?: Topic;
  /** For a topic file, the file that its entries moved from. */
  mainFile?: string;
}

/** The store's shared entries, and what routes them to files. */
interface RoutingState {
  store: Store;
  entries: readonly Entry[];
  topics: readonly Topic[];
  /** The nested targets, and the always-loaded files of the others. */
  nested: readonly string[];
  rootFiles: readonly string[];
  getGlobs: (entry: Entry) => string[] | undefined;
}

export function listExpectedFiles(store: Store): ExpectedFile[] {
  const { snapshot, config } = store;
  const names = config.targets.filter((name) => !isNestedTarget(name));
  const extended = new Set(names.map((name) => resolveTarget(name).extends));
  const targets = names
    .filter((name) => !extended.has(name))
    .map(resolveTarget)
    .map((target) =>
      target.extends && names.includes(target.extends)
        ? { ...target, file: resolveTarget(target.extends).file }
        : target,
    );
  const tree = createLazyGetter(() => new FileTree(snapshot.paths()));
  // With no file at the root, a nested one holds the root's entries too, and is always written.
  const orphanedTargets = config.targets.filter(
    (name) => targets.length > 0 && isNestedTarget(name) && isDirectoryDeleted(snapshot, name),
  );
  const routing: RoutingState = {
    store,
    entries: listGeneratedEntries(store),
    topics:
      config.targets.length > 0
        ? listTopics(store).filter(({ home }) => !orphanedTargets.some((path) => getParentDirectory(path) === home))
        : [],
    nested: config.targets.filter((name) => isNestedTarget(name) && !orphanedTargets.includes(name)),
    rootFiles: targets.map(({ file }) => file),
    getGlobs: (entry) => toFileGlobs((isOnDemand(entry) ? entry.load_with : undefined) ?? entry.scope, tree),
  };
  return [
    ...targets.flatMap((target) => listTargetFiles(target, routing)),
    ...routing.nested.map((path) => createNestedFile(path, routing)),
    ...routing.topics.map((topic) => createTopicFile(topic, routing)),
  ];
}

/** Writing `web/CLAUDE.md` after `git rm -r web` would recreate the directory. A sparse checkout only hides it. */
const isDirectoryDeleted = (snapshot: Snapshot, path: string): boolean =>
  snapshot.read(path) === undefined &&
  !snapshot.describeUnavailablePath?.(path) &&
  snapshot.listFilesBelow(getParentDirectory(path)).length === 0;

function listTargetFiles(target: Target, routing: RoutingState): ExpectedFile[] {
  const { snapshot, config } = routing.store;
  const { file: path, formatFrontMatter } = target;
  const others = routing.rootFiles.filter((file) => file !== path);
  const readsNested = (home: string) => routing.nested.includes(`${home}/${target.nestedName ?? getBaseName(path)}`);
  const importsAnother = importsAnyFile(snapshot, path, others);
  // Another agent reads this very file through a symlink, and needs every entry in it.
  const isShared = others.some((file) => resolveRealPath(snapshot, file) === resolveRealPath(snapshot, path));
  const splitsByPath = target.scoped !== undefined && !isShared && !importsAnother;

  const own = routing.entries.filter((entry) => !readsNested(findNestedDirectory(entry, config)));
  const byPath = new Set(own.filter((entry) => (splitsByPath || isOnDemand(entry)) && routing.getGlobs(entry)));
  const ruleFiles = listRuleFiles(target, [...byPath], routing);
  if (importsAnother) return ruleFiles;

  const always = own.filter((entry) => !isOnDemand(entry) && !byPath.has(entry));
  const homes = groupBy(always, (entry) => findNestedDirectory(entry, config));
  // This agent does not load the nested file by itself, so it gets a pointer to it.
  const pointers = [...homes].flatMap(([home, entries]): Topic[] => {
    const file = routing.nested.find((each) => getParentDirectory(each) === home);
    return file ? [{ name: slugify(file), directory: `${home}/`, path: file, home: '', entries }] : [];
  });
  const topics = [...routing.topics.filter(({ home }) => home === ''), ...pointers];
  return [
    { path, entries: homes.get('') ?? [], topics, alwaysLoaded: true, frontMatter: formatFrontMatter },
    ...ruleFiles,
  ];
}

function listRuleFiles(target: Target, entries: readonly Entry[], { store, getGlobs }: RoutingState): ExpectedFile[] {
  const rules = target.scoped ?? target.scopedTopics;
  if (!rules || entries.length === 0) return [];
  // These files only supplement a pointer, so they are omitted if git ignores their directory.
  if (!target.scoped && createIgnoreMatcher((path) => store.snapshot.read(path))(`${rules.directory}/rule.md`))
    return [];
  return [...groupBy(entries, (entry) => rules.patterns(getGlobs(entry) ?? []).join('\n'))].map(
    ([patterns, group]) => ({
      // The name follows from the patterns, so a file's front matter never has to change.
      path: `${rules.directory}/${slugify(patterns, 40) || 'files'}-${computeShortHash(patterns)}${rules.extension}`,
      entries: group,
      alwaysLoaded: false,
      frontMatter: rules.formatFrontMatter(patterns.split('\n')),
    }),
  );
}

/** A protected entry stays in the main file when a prune moves its section. The topic has it too, so the section is whole. */
function createTopicFile(topic: Topic, { store, entries, nested, rootFiles }: RoutingState): ExpectedFile {
  const getSectionId = (entry: Entry) =>
    [findNestedDirectory(entry, store.config), ...getEntryHeadings(entry)].join('\n');
  const sections = new Set(
    topic.entries.filter((entry) => entry.topic && getEntryHeadings(entry).length > 0).map(getSectionId),
  );
  const protectedEntries = entries.filter(
    (entry) => isProtected(entry, store.config) && !isOnDemand(entry) && sections.has(getSectionId(entry)),
  );
  const { path, home } = topic;
  const mainFile = nested.find((file) => getParentDirectory(file) === home) ?? rootFiles[0] ?? nested[0];
  return { path, home, topic, mainFile, entries: [...topic.entries, ...protectedEntries], alwaysLoaded: false };
}

function createNestedFile(path: string, { store, entries, topics, rootFiles }: RoutingState): ExpectedFile {
  const home = getParentDirectory(path);
  // With no file at the root, the nested file gets the root's entries too.
  const alwaysLoaded = rootFiles.length === 0;
  const isHere = (directory: string) => directory === home || (alwaysLoaded && directory === '');
  return {
    path,
    home,
    alwaysLoaded,
    entries: entries.filter((entry) => !isOnDemand(entry) && isHere(findNestedDirectory(entry, store.config))),
    topics: topics.filter((topic) => isHere(topic.home)),
  };
}

/** Claude Code and Gemini load a file named after `@`, so the text would reach them twice. */
function importsAnyFile(snapshot: Snapshot, path: string, others: readonly string[]): boolean {
  if (others.length === 0 || !['CLAUDE.md', 'GEMINI.md'].includes(path)) return false;
  const own = resolveRealPath(snapshot, path);
  const imports = others
    .filter((file) => resolveRealPath(snapshot, file) !== own)
    .flatMap((file) => [`@${file}`, `@./${file}`]);
  const fences = new FenceTracker();
  const host = parseHostFile(snapshot.read(path) ?? '');
  const lines = 'message' in host ? [] : splitLines(host.before + host.after);
  return lines.some((line) => !fences.isCode(line) && line.split(/[\s*]+/).some((word) => imports.includes(word)));
}
