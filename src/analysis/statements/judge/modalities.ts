/** Conflicts of modality, such as "never mock the database" and "mock the database". */
import { type Directive, type TermMention, type Modality, getMainVerb } from '../read/directives.js';
import { matchKinds } from '../read/token.js';
import {
  haveDifferentDetails,
  findExtraWords,
  hasExtraTerm,
  isNeutralWord,
  sumSharedWeights,
  type DirectiveSide,
  listTermsOfKind,
  sumWeights,
} from './overlap.js';

const CAUSES: Partial<Record<`${Modality} ${Modality}`, string>> = {
  'forbid require': 'one requires what the other forbids',
  'forbid allow': 'one allows what the other forbids',
  'optional require': 'one requires what the other leaves optional',
};

/** Returns the cause of the conflict, if any. `areRules` is true for standalone entries, which allows paraphrases. */
export function findModalityConflict(
  negative: DirectiveSide,
  positive: DirectiveSide,
  areRules: boolean,
): string | undefined {
  const [no, yes] = [negative.directive, positive.directive];
  const cause = CAUSES[`${no.modality} ${yes.modality}`];
  if (!cause || !haveSameObject(no, yes)) return undefined;
  const holds = areRules
    ? isCoveredBy(positive, negative)
    : haveSameTerms(no, yes) && [no, yes].every(({ isInstruction }) => isInstruction);
  return holds ? cause : undefined;
}

const haveSameTerms = (a: Directive, b: Directive): boolean =>
  a.terms.size === b.terms.size && [...a.terms.keys()].every((term) => b.terms.has(term));

function haveSameObject(no: Directive, yes: Directive): boolean {
  const listRoles = ({ terms }: Directive) => [...no.terms.keys()].map((term) => terms.get(term)?.role);
  const [own, theirs] = [listRoles(no), listRoles(yes)];
  // Neither "use pnpm instead of npm" nor "to change `gen/`, edit the templates" asks for npm or for a change.
  const isOnlyNamed = theirs.some(
    (role, index) => role !== own[index] && ['rejected', 'purpose', 'condition'].includes(role ?? ''),
  );
  // "Edit the migration before you apply it" does not edit an applied migration.
  const isSplit = (roles: typeof own) => roles.includes('earlier') && roles.includes('later');
  // "Don't test the framework" does not conflict with "write tests".
  const listLightNouns = (directive: Directive) => [
    ...listTermsOfKind(directive, 'vague'),
    ...listTermsOfKind(directive, 'lightNoun'),
  ];
  const isNarrower = no.terms.size < 2 && hasExtraTerm(listLightNouns(no), listLightNouns(yes));
  return !isOnlyNamed && !(isSplit(theirs) && !isSplit(own)) && !isNarrower && !haveDifferentDetails(no, yes);
}

/** Whether `negative` covers `positive` despite its extra words, and `positive` is not an exception to it. */
function isCoveredBy(positive: DirectiveSide, negative: DirectiveSide): boolean {
  const [no, yes] = [negative.directive, positive.directive];
  const shared = sumSharedWeights(no, yes);
  const [inNo, inYes] = [findExtraWords(negative, positive), findExtraWords(positive, negative)];
  // "Never cache POST responses" is narrower than "cache responses".
  if (shared === 0 || inNo.length > 0) return false;
  // "Use `!important` only to override" is the exception to "avoid `!important`".
  if (inYes.length > 0 && yes.tokens.some(matchKinds('only'))) return false;
  if (!inYes.every(isNeutralWord)) return false;
  // "`unwrap()` is fine in tests" is an exception too, where "use `unwrap()` in tests" breaks the ban.
  if (yes.modality === 'allow' && inYes.some(({ role }) => role === 'setting')) return false;
  return sumWeights(inYes) <= shared / 2 || (yes.modality === 'require' && isCaseOfBan(no, yes, inYes));
}

/** "Force-push after a rebase" is an instance of "never force-push", and "use enums for states" of "no enums". */
function isCaseOfBan(ban: Directive, requirement: Directive, extra: readonly TermMention[]): boolean {
  const banned = getMainVerb(ban);
  if (banned) return banned.term === getMainVerb(requirement)?.term;
  const first = requirement.mentions.find((mention) => !extra.includes(mention));
  // "Use global config" uses no globals, and "comments must be short" asks for no comments.
  return first?.cue !== undefined && !extra.some(({ role }) => role === first.role);
}
