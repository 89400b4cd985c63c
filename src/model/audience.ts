import { matchesWildcard } from '../util/globs.js';
import type { Config } from './config.js';
import type { Entry } from './entry.js';
import { filterApplicableTasks } from './route.js';
import { isNegation, containsScope, overlapsScope } from './scope.js';

/** The paths, tasks, users and models that an instruction applies to. An empty list means all. */
export type Audience = Pick<Entry, 'scope' | 'task_types' | 'target_users' | 'target_models'>;

export const EVERYONE: Audience = { scope: [], task_types: [], target_users: [], target_models: [] };

type Relation = (a: string, b: string) => boolean;

const hasIntersection = (a: readonly string[], b: readonly string[], related: Relation): boolean =>
  a.length === 0 || b.length === 0 || a.some((one) => b.some((other) => related(one, other)));

const includesAll = (wide: readonly string[], narrow: readonly string[], contains: Relation): boolean =>
  wide.length === 0 || (narrow.length > 0 && narrow.every((one) => wide.some((other) => contains(other, one))));

const matchesName: Relation = (pattern, name) => matchesWildcard(name, pattern);
const overlapsName: Relation = (a, b) => matchesName(a, b) || matchesName(b, a);

const listIncludedScopes = ({ scope }: Audience): string[] => scope.filter((each) => !isNegation(each));

/** Tests whether a scope of `audience` overlaps `scope`. "global" matches an audience with no scope. */
export const isScopedTo = (audience: Audience, scope: string): boolean =>
  scope === 'global'
    ? audience.scope.length === 0
    : listIncludedScopes(audience).some((own) => overlapsScope(own, scope));

/** Tests whether the negations exclude all of `other`, as `!src/gen` excludes `src/gen/api`. */
const excludesAudience = ({ scope }: Audience, other: Audience): boolean =>
  scope.some(isNegation) && includesAll(scope.filter(isNegation), listIncludedScopes(other), containsScope);

/** Tests whether at least one request is in both `a` and `b`. */
export const overlapsAudience = (a: Audience, b: Audience): boolean =>
  hasIntersection(listIncludedScopes(a), listIncludedScopes(b), overlapsScope) &&
  !excludesAudience(a, b) &&
  !excludesAudience(b, a) &&
  hasIntersection(a.task_types, b.task_types, overlapsName) &&
  hasIntersection(a.target_users, b.target_users, overlapsName) &&
  hasIntersection(a.target_models, b.target_models, overlapsName);

/** Tests whether every request that gets `narrow` also gets `wide`, at any path. */
export function includesAudience(
  wide: Entry,
  narrow: Entry,
  config: Config,
  tasks: readonly (string | undefined)[],
): boolean {
  const applicableTasks = filterApplicableTasks(wide, config, tasks);
  return (
    includesAll(listIncludedScopes(wide), listIncludedScopes(narrow), containsScope) &&
    wide.scope.filter(isNegation).every((negation) => narrow.scope.includes(negation)) &&
    includesAll(wide.target_users, narrow.target_users, matchesName) &&
    includesAll(wide.target_models, narrow.target_models, matchesName) &&
    filterApplicableTasks(narrow, config, tasks).every((task) => applicableTasks.includes(task))
  );
}
