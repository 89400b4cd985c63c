import { createContext, Script } from 'node:vm';
import type { PatternMatcher } from '../inject/answers.js';
import { compilePattern } from '../model/answer-patterns.js';
import { createLazyGetter } from '../util/collections.js';
import type { LineMatcher } from '../review/rule-violations.js';

const TIMEOUT_MS = 100;

const LINES_TIMEOUT_MS = 2000;
const MAX_TIMEOUT_COUNT = 3;

const getSandbox = createLazyGetter(() => ({ script: new Script('compute()'), context: createContext() }));

/** Returns undefined after `timeout` milliseconds. Only a script's timeout can stop a pattern such as /(a+)+$/. */
function runWithTimeout<T>(compute: () => T, timeout: number): T | undefined {
  const { script, context } = getSandbox();
  try {
    return script.runInContext(Object.assign(context, { compute }), { timeout }) as T;
  } catch {
    return undefined;
  }
}

/** After `MAX_TIMEOUT_COUNT` timeouts it skips all regular expressions, which bounds the time that slow ones take. */
export function createLineMatcher(): LineMatcher {
  let timeoutCount = 0;
  return (rawPattern, texts) => {
    const pattern = compilePattern(rawPattern);
    const findIndexes = () => [...texts.keys().filter((index) => pattern.test(texts[index] ?? ''))];
    if (!rawPattern.startsWith('/')) return findIndexes();
    const indexes = timeoutCount < MAX_TIMEOUT_COUNT ? runWithTimeout(findIndexes, LINES_TIMEOUT_MS) : undefined;
    if (!indexes) timeoutCount++;
    return indexes;
  };
}

/** Returns a matcher with a timeout. A pattern that timed out is then skipped for texts of half that length or more. */
export function createTimedSearch(): PatternMatcher {
  const skippedLengths = new Map<string, number>();
  return (rawPattern, text) => {
    const pattern = compilePattern(rawPattern);
    if (!rawPattern.startsWith('/')) return pattern.test(text);
    if (text.length >= (skippedLengths.get(rawPattern) ?? Infinity)) return undefined;
    const isMatch = runWithTimeout(() => pattern.test(text), TIMEOUT_MS);
    if (isMatch === undefined) skippedLengths.set(rawPattern, text.length / 2);
    return isMatch;
  };
}
