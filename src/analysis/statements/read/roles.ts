import { getLeadingCondition } from './clauses.js';
import { isContent, isImperative, type TokenKind, matchKinds, type Token } from './token.js';

/**
 * The grammatical role of a term. `main` is the subject, verb and object; `earlier` and `later` are the two sides of
 * "before" or "after"; `rejected` is the Y of "X instead of Y"; `target` is the B of "A calls B".
 */
export type TermRole =
  'main' | 'setting' | 'means' | 'to' | 'from' | 'purpose' | 'condition' | 'earlier' | 'later' | 'rejected' | 'target';

const ROLES: Partial<Record<TokenKind, TermRole>> = {
  means: 'means',
  within: 'setting',
  for: 'setting',
  from: 'from',
  when: 'condition',
  except: 'condition',
  rather: 'rejected',
  over: 'rejected',
};

/** The role of each token. A preposition gives its role to the words after it, up to the next one or a comma. */
export function assignRoles(tokens: readonly Token[]): TermRole[] {
  const roles: TermRole[] = [];
  const setting = getLeadingCondition(tokens).length;
  let role: TermRole = 'main';
  for (const [index, token] of tokens.entries()) {
    // A Chinese or Japanese condition is known only at its end: "没有测试时".
    if (token.kind === 'endsCondition') roles.fill('condition');
    if (token.kind === 'comma') role = 'main';
    else if (role !== 'condition') role = getStartingRole(tokens, index) ?? role;
    // "In `web/`, use pnpm" is a condition, not a destination.
    roles.push(role === 'setting' && index < setting ? 'condition' : role);
  }
  return assignSequenceRoles(tokens, roles, setting);
}

/** In "forget to" and "need to", the main verb is still to come. */
const takesInfinitive = matchKinds('omit', 'allow', 'banned', 'optional', 'must');

/** Returns the role that starts at `tokens[index]`, if any. */
function getStartingRole(tokens: readonly Token[], index: number): TermRole | undefined {
  const [previous, token, next] = [tokens[index - 1], tokens[index] as Token, tokens[index + 1]];
  if (token.kind === 'to') {
    if (takesInfinitive(previous)) return undefined;
    // "Prefer A to B", "run A to build B" and "copy A to B".
    return tokens.slice(0, index).some(matchKinds('prefer'))
      ? 'rejected'
      : index === 0 || isImperative(next)
        ? 'purpose'
        : 'to';
  }
  // "Skip tests that are slow", but not "it is important that you test".
  if (token.kind === 'that' && isContent(previous)) return 'condition';
  if (previous?.kind === 'relation' && isContent(token)) return 'target';
  // In "code in `src/` must be typed", the location ends at the modal.
  return ROLES[token.kind] ?? (token.kind === 'must' ? 'main' : undefined);
}

const isSequenceWord = matchKinds('before', 'after', 'without', 'then', 'endsLaterStep');

/** In "lint before you push" and "before you push, lint", "lint" is earlier and "push" is later. */
function assignSequenceRoles(tokens: readonly Token[], roles: TermRole[], setting: number): TermRole[] {
  const sequenceIndex = tokens.findIndex(isSequenceWord);
  if (sequenceIndex < 0) return roles;
  const laterFollows = matchKinds('before', 'then')(tokens[sequenceIndex]);
  return roles.map((role, index) => {
    if (['condition', 'rejected', 'purpose'].includes(role)) return role;
    const follows = sequenceIndex === 0 ? index < setting : index > sequenceIndex;
    return follows === laterFollows ? 'later' : 'earlier';
  });
}
