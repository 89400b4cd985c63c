import { type FileTree, getBaseName, getExtension } from '../../../model/file-tree.js';
import type { Instruction } from '../../../model/instruction.js';
import { getStem, isTestPath } from '../../../repository/file-kinds.js';
import { deduplicate, groupBy } from '../../../util/collections.js';
import { formatPartialList } from '../../../util/text.js';
import { type CheckerFactory, type Claim, FAILS, type Resolution } from '../claim.js';
import { extractLists, type ListMention } from '../extract/lists.js';
import { listMentions } from '../extract/mentions.js';
import { listNamedPaths, listPathsAbove } from '../text/directories.js';
import type { LineSpan } from '../text/lines.js';
import { isExample, mayDescribeHistory } from '../text/wording.js';
import { isMember } from './measures.js';
import { getNodeLocator, listDescendants } from './tree-layout.js';

/** `span` is one of the last items, by which the list is dated. */
interface ListClaim extends Claim {
  items: LineSpan[];
  directory: string;
  /** Where an omission is reported: the node of the directory in a tree, or else the last item. */
  anchor?: LineSpan;
}

/** `memberType` is what the list names in full: "/" for subdirectories, or a file extension. */
type ListResolution = Resolution & { memberType?: string };

/** A list that calls itself a selection claims nothing about the rest. */
const SELECTION =
  /\b(etc|key|main|core|important|notable|common|major|primary|some|samples?|includ\w+|others|more)\b|\.\.\.|…|等|主要/i;
const MIN_ITEMS = 3;
/** A tree with fewer directories may well show only the important ones. */
const MIN_TREE_ITEMS = 5;
/** The share of a list's items that must have been members when it was complete. The others were added since. */
const MIN_MEMBER_SHARE = 0.7;

const normalize = (text: string): string => text.toLowerCase().replace(/[_-]/g, '');

/** Returns one key for an item and its member: `SearchClient` and `search.py` in `clients/` both give "search". */
function toKey(name: string, directory: string): string {
  const [stem, noun] = [
    normalize(getStem(name.replace(/\/$/, ''))),
    normalize(getBaseName(directory)).replace(/s$/, ''),
  ];
  return noun !== '' && stem !== noun && stem.endsWith(noun) ? stem.slice(0, -noun.length) : stem;
}

const toKeys = (names: readonly string[], directory: string): Set<string> =>
  new Set(names.map((name) => toKey(name, directory)));

function groupMembers(tree: FileTree, directory: string): Map<string, string[]> {
  const members = tree
    .listChildren(directory)
    .filter((path) => isMember(path) && !isTestPath(getBaseName(path) + (tree.isFile(path) ? '' : '/')));
  return groupBy(members, (path) => (tree.isFile(path) ? getExtension(path) : '/'));
}

/** Checks that a list which named all members of a directory still does. */
export const createListChecker: CheckerFactory<ListClaim, ListResolution> = ({ repository, listOwnLines }) => ({
  extract() {
    const { tree, history } = repository;
    const lists = extractLists(listOwnLines())
      .filter(({ items, title }) => items.length >= MIN_ITEMS && !SELECTION.test(title))
      .map((list) => ({ items: list.items, directory: findListedDirectory(tree, list), anchor: list.items.at(-1) }));
    // Any change may add a directory, so a review does not ask for trees to be completed.
    const instructions = history.isReview ? [] : deduplicate(listOwnLines().map(({ instruction }) => instruction));
    return [...lists, ...instructions.flatMap((each) => extractTreeLists(tree, each))].flatMap(
      ({ items, directory, anchor }) => {
        // `epic_01`, `epic_02` and so on show a numbering, which any reader continues.
        const isNumbered = new Set(items.map(({ text }) => text.replace(/\d+/g, ''))).size === 1;
        const spans = items.slice(-MIN_ITEMS).filter((span) => !isExample(span) && !mayDescribeHistory(span));
        if (!directory || isNumbered) return [];
        return spans.map((span) => ({ span, subject: `${directory}/`, items, directory, anchor, paths: [directory] }));
      },
    );
  },
  resolve: (claims, index) =>
    claims.map(({ items, directory }) => {
      const keys = toKeys(
        items.map(({ text }) => text),
        directory,
      );
      if (index === repository && !keys.isSubsetOf(toKeys(index.tree.listChildren(directory), directory))) return FAILS;
      const isComplete = (members: string[]) =>
        members.length >= Math.max(MIN_ITEMS, keys.size * MIN_MEMBER_SHARE) &&
        toKeys(members, directory).isSubsetOf(keys);
      const [memberType] = [...groupMembers(index.tree, directory)].find(([, members]) => isComplete(members)) ?? [];
      return memberType === undefined ? FAILS : { state: 'holds', memberType };
    }),
  diagnose({ span, items, directory, anchor }, { earlier: { memberType = '' }, earlierIndex }) {
    const { tree } = repository;
    // A missing item that is written as a path is a stale reference.
    const removedKeys = toKeys(earlierIndex.tree.listChildren(directory), directory).difference(
      toKeys(tree.listChildren(directory), directory),
    );
    const missing = items.find(({ text }) => !/[./]/.test(text) && removedKeys.has(toKey(text, directory)));
    if (missing) {
      const cause = `\`${directory}/\` no longer has \`${missing.text}\``;
      return { span: missing, message: `${cause}. Remove it from the list.`, cause };
    }
    // The section may introduce a member outside the list.
    const { block, instruction } = span.line;
    const section = instruction.passage.blocks.filter((each) =>
      block.kind === 'code' ? each === block : each.headings === block.headings,
    );
    const sectionText = normalize(section.map(({ text }) => text).join('\n'));
    const added = (groupMembers(tree, directory).get(memberType) ?? []).filter(
      (path) => !sectionText.includes(toKey(path, directory)),
    );
    // If `added` is longer than `items`, the list is now a partial one by intent.
    if (added.length === 0 || added.length > items.length) return undefined;
    const cause = `\`${directory}/\` now also has ${formatPartialList(added.map((path) => `\`${getBaseName(path)}\``))}`;
    return {
      span: anchor,
      message: `${cause}. This list once named all that it had. Complete it, or point to the directory.`,
      cause,
    };
  },
});

/** Finds the directory that the list's title names, by its path or as a word: "Packages: api, web, cli". */
function findListedDirectory(tree: FileTree, { title, items }: ListMention): string | undefined {
  const { line } = items.at(-1) as LineSpan;
  const nouns =
    title
      .toLowerCase()
      .replace('subagents', 'agents')
      .match(/\b[a-z]{3,}s\b/g) ?? [];
  const candidates = [
    ...listNamedPaths(tree, line, title),
    ...listPathsAbove(tree, line),
    ...nouns.flatMap((noun) => tree.findBySuffix(noun).slice(0, 6)),
  ];
  const names = items.map(({ text }) => text);
  return candidates.find(
    (directory) =>
      toKeys(names, directory).intersection(toKeys(tree.listChildren(directory), directory)).size >= names.length / 2,
  );
}

/** The subdirectories that a drawn tree shows below one directory. */
function extractTreeLists(tree: FileTree, instruction: Instruction) {
  return listMentions(instruction).flatMap((mention) =>
    mention.form !== 'tree'
      ? []
      : listDescendants(mention.roots).flatMap((node) => {
          const items = node.children.map(({ span }) => span).filter(({ text }) => /^[^/]+\/$/.test(text));
          const isElided = node.children.some(({ span }) => /\.\.\.|…|[*<{[]/.test(span.text));
          return items.length < MIN_TREE_ITEMS || isElided
            ? []
            : { items, anchor: node.span, directory: getNodeLocator(tree)(mention).get(node)?.path };
        }),
  );
}
