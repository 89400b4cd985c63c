/** Conflicts between different values for one subject: a choice, a number, a path or a command. */
import { type Directive, type TermMention, getMainVerb } from '../read/directives.js';
import { isLoneRule } from '../read/statements.js';
import { isValue, matchKinds, type Token } from '../read/token.js';
import type { DirectiveSide } from './overlap.js';
import { haveSameSubject, type ValueKind, type DirectiveValue } from './subjects.js';
import { areInSiblingFiles, haveDifferentTopics } from './sections.js';

/** Returns the cause of the conflict, if any. */
export function findValueConflict(a: DirectiveSide, b: DirectiveSide, areRules: boolean): string | undefined {
  if ([a, b].some(({ directive }) => directive.modality !== 'require')) return undefined;
  for (const x of listOwnValues(a, b.directive))
    for (const y of listOwnValues(b, a.directive)) {
      const valueKind = getCommonValueKind(x, y);
      if (!valueKind || !isCompared(valueKind, a, b) || !haveSameSubject(x, y, valueKind, areRules)) continue;
      const values = [x, y]
        .map(({ mention }) => mention.token.text)
        .sort()
        .join(' and ');
      return valueKind === 'choice' ? `${values} exclude each other` : `${values} are given for the same thing`;
    }
  return undefined;
}

/** A capitalized word that the vocabulary lacks, such as "Doctrine", counts as a tool name. */
const isValueOrName = (token: Token): boolean => isValue(token) || token.unknown === 'name';

const isAskedFor = ({ role }: TermMention): boolean => !['condition', 'rejected'].includes(role);

function listOwnValues(side: DirectiveSide, other: Directive): DirectiveValue[] {
  const theirs = other.mentions.filter(isAskedFor).map(({ token }) => `${token.kind} ${token.term}`);
  return side.directive.mentions
    .filter((mention) => isAskedFor(mention) && isValueOrName(mention.token))
    .filter(({ token }) => !theirs.includes(`${token.kind} ${token.term}`))
    .map((mention) => ({ ...side, mention }));
}

/**
 * Within a document, only choices and maximums are compared. Its numbers, paths and commands often have an implicit
 * subject, as in "see decision 12" and "see decision 31".
 */
function isCompared(valueKind: ValueKind, a: DirectiveSide, b: DirectiveSide): boolean {
  if (valueKind === 'choice' || [a, b].every(({ directive }) => directive.bound === 'max')) return true;
  const [one, other] = [a.statement, b.statement];
  if (valueKind === 'number' && areInSiblingFiles(one, other)) return true;
  return [one, other].some(isLoneRule) && one.instruction !== other.instruction && !haveDifferentTopics(one, other);
}

function getCommonValueKind(x: DirectiveValue, y: DirectiveValue): ValueKind | undefined {
  const [a, b] = [x.mention.token, y.mention.token];
  const selectKindIf = (valueKind: ValueKind, test: (own: DirectiveValue, other: DirectiveValue) => boolean) =>
    test(x, y) && test(y, x) ? valueKind : undefined;
  if ([a, b].every(({ family }) => family))
    return a.family?.id === b.family?.id ? selectKindIf('choice', isChosen) : undefined;
  // One file may list `npm test` and `yarn test` as alternatives.
  const areRivalCommands = a.tool && a.tool.family?.id === b.tool?.family?.id && a.tool.term !== b.tool?.term;
  if (areRivalCommands && areInSiblingFiles(x.statement, y.statement)) return 'choice';
  if ([a, b].some(matchKinds('number'))) return selectKindIf('number', isCompetingNumber);
  // `tests/unit` only adds detail to `tests`, and `make test -j` to `make test`.
  if (a.term.startsWith(b.term) || b.term.startsWith(a.term)) return undefined;
  return selectKindIf('path', isLocation) ?? selectKindIf('means', isMeans);
}

const isSelectingToken = matchKinds('use', 'be', 'colon', 'means', 'prefer');
const leadsToValue = (cue: Token | undefined): boolean =>
  isSelectingToken(cue) || matchKinds('within', 'lightVerb', 'to', 'bound', 'number')(cue);

/** "Write logs as JSON" and "load the rows lazily" make a choice. "Validate JSON input" does not. */
function isChosen({ mention, directive: { mentions } }: DirectiveValue): boolean {
  const { cue, role } = mention;
  const isAdverb = mentions.at(-1) === mention && mentions.length > 2 && role !== 'setting';
  // In Chinese and Japanese, the preceding word does not indicate the role of a choice.
  return leadsToValue(cue) || isAdverb || /^[ぁ-鿿]/.test(cue?.text ?? '');
}

/** "The timeout is 5 s" sets a value. "Retry on 503" and "support Node 20" do not. */
function isCompetingNumber(own: DirectiveValue, other: DirectiveValue): boolean {
  const { token, role } = own.mention;
  if (token.kind !== 'number' || token.dimension !== other.mention.token.dimension) return false;
  const isCase = !token.dimension && role === 'setting' && getMainVerb(own.directive) !== undefined;
  return !isCase && (own.directive.bound ? violatesBound(own, other) : !own.directive.terms.has('support'));
}

/** A page size of 20 satisfies a maximum of 100, and a minimum never conflicts with a maximum. */
function violatesBound({ directive: { bound }, mention }: DirectiveValue, other: DirectiveValue): boolean {
  if (other.directive.bound) return bound === other.directive.bound;
  const excess = parseFloat(other.mention.token.term) - parseFloat(mention.token.term);
  return bound === 'default' || (bound === 'max' ? excess > 0 : excess < 0);
}

/** "Fixtures go in `test/`" sets a location. "Run the tests in `test/`" and "look in `docs/`" do not. */
function isLocation({ mention: { token, cue }, directive }: DirectiveValue): boolean {
  const verbs = directive.tokens.filter(matchKinds('lightVerb')).map(({ term }) => term);
  const isPath = /^(?!@|\w+:\/\/)[^\s(]*(?:\/[^\s(]*|\.[a-z]{1,5})$/.test(token.text);
  return isPath && leadsToValue(cue) && (verbs.includes('put') || !(getMainVerb(directive) ?? verbs.includes('run')));
}

/** "Lint with X" selects the tool for a task. "Run X before you push" allows running Y too. */
function isMeans({ mention: { token, cue, role }, directive }: DirectiveValue): boolean {
  // "Use `User` fixtures" and "use `Order` fixtures" only name kinds of fixture.
  if (token.family?.isTool === false || directive.mentions.some((next) => next.cue === token)) return false;
  const isRun = cue?.term === 'run' && !['earlier', 'later'].includes(role);
  return isSelectingToken(cue) || isRun || ['prefix', 'suffix'].includes(cue?.term ?? '');
}
