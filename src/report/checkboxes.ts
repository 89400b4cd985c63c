// Boxes that ask the bot for an action. A hidden id identifies each one, so that its visible text can change.
import { parsePassage } from '../markdown/blocks.js';

const TICKED = /^\[[xX]\] .*<!-- memprune:do (\w+) -->/;
const CHECKBOX_LINE = /^- \[[ xX]\]( .*<!-- memprune:do (\w+) -->)/gm;

/** `markdown` is one escaped line. */
export const renderCheckbox = (id: string, markdown: string): string => `- [ ] ${markdown} <!-- memprune:do ${id} -->`;

/** Reads paragraphs only, because a code block that quotes a user's text could imitate a ticked box. */
export const listTickedIds = (body: string): string[] =>
  parsePassage(body).blocks.flatMap(({ kind, text }) => (kind === 'paragraph' && TICKED.exec(text)?.[1]) || []);

/** Returns `body` with the boxes ticked that are ticked in `currentBody`, except `handledIds`: their runs are pending. */
export function carryOverTicks(body: string, currentBody: string, handledIds: readonly string[] = []): string {
  const pending = new Set(listTickedIds(currentBody)).difference(new Set(handledIds));
  return body.replace(CHECKBOX_LINE, (_line, rest: string, id: string) => `- [${pending.has(id) ? 'x' : ' '}]${rest}`);
}
