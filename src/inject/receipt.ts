import { INJECTION_TYPE } from '../analysis/usage/log-events.js';
import type { InjectRequest } from './request.js';
import type { Selection } from './select.js';

const receipts = new WeakMap<Selection, string>();

/**
 * Serializes `selection` as JSON object members, without braces, for a response or an audit line. Only the keys of
 * included entries appear. The result is cached, because many requests share a selection.
 */
export function serializeReceipt(selection: Selection): string {
  let receipt = receipts.get(selection);
  if (receipt === undefined) {
    const { given, tokens, budget, cut, overBudget } = selection;
    const keys = given.map(({ key }) => key);
    const fields = { keys, tokens, budget, cuts: cut ? [cut.key] : [], left_out: overBudget.length };
    receipts.set(selection, (receipt = JSON.stringify(fields).slice(1, -1)));
  }
  return receipt;
}

/** Returns one line of JSON that contains no entry text and no message text. */
export function formatAuditLine(
  { task, user, model, named }: InjectRequest,
  selection: Selection,
  now: number,
): string {
  const time = new Date(now).toISOString();
  const requestJson = JSON.stringify({
    type: INJECTION_TYPE,
    time,
    task: task ?? null,
    user: user ?? null,
    model: model ?? null,
    named: named && selection.given.flatMap(({ id, key }) => (named.includes(id) ? key : [])),
  });
  return `${requestJson.slice(0, -1)},${serializeReceipt(selection)}}`;
}
