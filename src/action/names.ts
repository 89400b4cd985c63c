import { computeShortHash, slugify } from '../util/text.js';
import type { ActionRun } from './run.js';

/** Gives each project of a monorepo its own comments and branches. */
const getProjectSuffix = ({ prefix }: ActionRun): string =>
  prefix ? `-${slugify(prefix)}-${computeShortHash(prefix, 4)}` : '';

export const BRANCH_PREFIX = 'memprune';

export const getBotBranch = (
  run: ActionRun,
  job: 'prune' | 'regenerate' | 'update' | 'dismiss' | `remember-${string}`,
): string => `${BRANCH_PREFIX}/${job}${getProjectSuffix(run)}`;

/** Whether `branch` is one of this project's bot branches. */
export const isBotBranch = (run: ActionRun, branch: string): boolean =>
  new RegExp(
    `^${BRANCH_PREFIX}/(prune|regenerate|update|dismiss|remember-\\w+)${RegExp.escape(getProjectSuffix(run))}$`,
  ).test(branch);

/** Returns a name below `refs/`. `address` may be a secret, so only its hash is used. */
export const getCursorRef = (run: ActionRun, service: string, address: string): string =>
  `memprune/${slugify(service)}-${computeShortHash(address)}${getProjectSuffix(run)}`;

export const getCommentMarker = (run: ActionRun, topic: string): string =>
  `<!-- memprune:${topic}${getProjectSuffix(run)} -->`;

export const getRegenerateSubject = ({ prefix }: ActionRun): string =>
  `memprune: regenerate ${prefix && `${prefix} `}from the entries`;
