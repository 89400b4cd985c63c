import type { Diagnosis } from '../claim.js';
import type { LineSpan } from '../text/lines.js';
import { isConditionalValue, isRestated } from '../text/wording.js';

/** Such a value is never quoted in a finding or copied into the memory. `MAX_TOKENS = 500` is not one. */
const mayBeSecret = (name: string, value: string): boolean =>
  /secret|token|passw|credential|key$/i.test(name) && !/^(\d{1,7}|true|false)$/.test(value);

/** Diagnoses `span` as a wrong value of `name`, which the file `path` sets to `value`. */
export function diagnoseValue(
  span: LineSpan,
  name: string,
  { path, value }: { path: string; value: string },
  isUnique: boolean,
): Diagnosis | undefined {
  if (mayBeSecret(name, value)) return undefined;
  const cause = `\`${path}\` sets \`${name}\` to \`${value}\``;
  return {
    message: `This says ${span.text}, but ${cause}.`,
    cause,
    replacement: isUnique && !isRestated(span) && !isConditionalValue(span) ? value : undefined,
  };
}
