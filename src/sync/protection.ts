import { FenceTracker } from '../markdown/fences.js';
import type { Entry } from '../model/entry.js';
import { isRedLine } from '../model/red-lines.js';
import type { Fragment } from '../store/render/fragments.js';
import { collectWords } from './similarity.js';
import type { BlockEdit } from './block-edit.js';

/** Returns a function that takes consecutive texts, and gives each without its HTML comments. */
function createCommentFilter(): (lines: readonly string[], mayOpen?: boolean) => string[] {
  let isInComment = false;
  return (lines, mayOpen = true) => {
    const fences = new FenceTracker();
    return lines.map((line) => {
      if (!isInComment && (fences.isCode(line) || !mayOpen)) return line;
      return (isInComment ? `<!--${line}` : line).replace(/`[^`]*`|<!--.*?(-->|$)/g, (match, end?: string) => {
        if (end === undefined) return match;
        isInComment = end === '';
        return '';
      });
    });
  };
}

/**
 * The agent does not read comments, so commenting out a protected entry deletes it. Turns each such edit into new text
 * or a conflict, and returns the fragments that count as deleted.
 */
export function applyCommentDeletions(edits: readonly BlockEdit[]): Fragment[] {
  const stripComments = createCommentFilter();
  return edits.flatMap((edit) => {
    const { fragment, lines, kind } = edit;
    const visible = collectWords(stripComments(lines, kind === 'added' || kind === 'edited'));
    if (!fragment?.entry?.never_prune || kind === 'conflict') return [];
    const stored = collectWords(createCommentFilter()(fragment.body));
    if (stored.intersection(collectWords(lines)).isSubsetOf(visible)) return [];
    if (visible.size === 0 && lines[0]?.trimStart().startsWith('<!--')) {
      Object.assign(edit, { kind: 'added', fragment: undefined });
      return fragment;
    }
    const { key, origin } = fragment.entry;
    edit.kind = 'conflict';
    edit.describe = (quoted) =>
      `The red line \`${key}\` was commented out: ${quoted}. Remove the comment or, if the rule should go, remove \`never_prune\` from ${origin.file}.`;
    return [];
  });
}

/** Words that any rule may have. "Never push to main" is about `push` and `main`. */
const FILLER = /^([a-z]{1,2}|never|ever|not|don|must|should|always|the|and|any|for|with|use|you|[禁止不得要必须严])$/;
/** "Avoid mocking the clock in unit tests" retains 3 of the 4 words of "Never mock the clock in unit tests". */
const MIN_RETAINED_SHARE = 0.6;

const splitClauses = (lines: readonly string[]): string[] =>
  createCommentFilter()(lines).flatMap((line) => line.split(/[;；。]|(?<=[.!])\s/).map((clause) => clause.trim()));

interface EditedClause {
  edit: BlockEdit;
  clause: string;
}

/** Returns a lookup of the clauses in `edits` that reword a deleted red line. It gives none if a part of the rule is missing. */
export function createSuccessorLookup(edits: readonly BlockEdit[]): (entry: Entry) => EditedClause[] {
  const newClauses = edits.flatMap((edit) => {
    const stored = new Set(splitClauses(edit.fragment?.body ?? []));
    return splitClauses(edit.lines).flatMap((clause) =>
      stored.has(clause) ? [] : { edit, clause, words: collectWords([clause]) },
    );
  });
  return ({ content }) => {
    const clauses = splitClauses(content.split('\n'));
    const red = clauses.filter(isRedLine);
    // Below "Never do these:", the items are the rules.
    const rules = red.length === 0 || red.some((clause) => /[:：][*_]*$/.test(clause)) ? clauses : red;
    // Text that prohibits nothing has no subject to recognize, so it must keep every word.
    const minShare = red.length === 0 ? 1 : MIN_RETAINED_SHARE;
    const successors = rules
      .map((clause) => new Set([...collectWords([clause])].filter((word) => red.length === 0 || !FILLER.test(word))))
      .filter(({ size }) => size > 0)
      .map((subject) => newClauses.find(({ words }) => subject.intersection(words).size >= minShare * subject.size));
    return successors.every((each) => each !== undefined) ? successors : [];
  };
}
