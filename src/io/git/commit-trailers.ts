/** Records the tree of each bot commit. It no longer matches after a person amends the commit. */
export const TREE_TRAILER = 'Memprune-Tree';

/** A hash of the inputs of a bot branch's commit, by which a later run detects that nothing changed. */
export const PLAN_TRAILER = 'Memprune-Plan';

export const readTrailer = (message: string, name: string): string | undefined =>
  new RegExp(`^${name}: (\\w+)$`, 'm').exec(message)?.[1];

/** A squashed pull request repeats the messages of its commits below a title of its own, and is a person's work. */
export const isOwnCommit = (message: string): boolean =>
  message.startsWith('memprune: ') && readTrailer(message, TREE_TRAILER) !== undefined;
