import type { AnswerPatterns } from '../model/answer-patterns.js';
import type { Entry } from '../model/entry.js';

/** Tests whether `pattern` occurs in `text`. Returns undefined if the match times out. */
export type PatternMatcher = (pattern: string, text: string) => boolean | undefined;

/** The result of matching an answer against one rule's patterns. */
export interface AnswerCheck {
  /** Expected, but not in the answer. */
  missing: string[];
  /** Rejected, but in the answer. */
  found: string[];
  /** Patterns that timed out. They count as neither followed nor broken. */
  slow: string[];
}

export const isBroken = ({ missing, found }: AnswerCheck): boolean => missing.length + found.length > 0;

export const hasPatterns = ({ expect = [], reject = [] }: AnswerPatterns): boolean => expect.length + reject.length > 0;

/** Removes the `<think>` part, in which a model may mention a rejected pattern without recommending it. */
export const stripReasoning = (answer: string): string => answer.replace(/^.*<\/think>/s, '');

export function checkAnswer(
  { expect = [], reject = [] }: AnswerPatterns,
  answer: string,
  search: PatternMatcher,
): AnswerCheck {
  const text = stripReasoning(answer).replaceAll('\r\n', '\n').trim();
  const results = new Map([...expect, ...reject].map((pattern) => [pattern, search(pattern, text)]));
  return {
    missing: expect.filter((pattern) => results.get(pattern) === false),
    found: reject.filter((pattern) => results.get(pattern) === true),
    slow: [...results.keys()].filter((pattern) => results.get(pattern) === undefined),
  };
}

/** Classifies each of `entries` that has patterns as followed, broken or unchecked by `answer`. */
export function verifyAnswer(entries: readonly Entry[], answer: string, search: PatternMatcher) {
  const checks = entries
    .filter(hasPatterns)
    .map((entry) => ({ key: entry.key, ...checkAnswer(entry, answer, search) }));
  return {
    followed: checks.filter((check) => !isBroken(check) && check.slow.length === 0).map(({ key }) => key),
    broken: checks.filter(isBroken).map(({ key, missing, found }) => ({ key, missing, found })),
    unchecked: checks.filter(({ slow }) => slow.length > 0).map(({ key, slow }) => ({ key, slow })),
  };
}

export type AnswerVerification = ReturnType<typeof verifyAnswer>;
