import { findUnclosedFence } from '../../markdown/fences.js';
import { validatePatterns } from '../../model/answer-patterns.js';
import { locateField, type Entry, type EntryFields, toFileLine } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import { isMarker } from '../../model/markers.js';
import { entrySchema } from '../../model/schemas.js';
import { isOutsideRoot } from '../../model/snapshot.js';
import { expandBraces } from '../../util/globs.js';
import { LIMITS } from '../../util/limits.js';

const KEY = new RegExp(entrySchema.properties.key.pattern, 'u');

/** Checks the constraints that the schema cannot express. */
export function validateEntry(entry: Entry): Problem[] {
  const problems: Problem[] = [];
  const keys = entry.key ? [entry.key] : [];
  const report = (field: keyof EntryFields, message: string) =>
    problems.push({ ...locateField(entry, field), keys, message });

  if (!entry.key) report('key', 'An entry that shares its file needs a `key`. Add one.');
  else if (entry.origin.fieldLines.key === undefined && !KEY.test(entry.key))
    report(
      'key',
      `The file's name cannot be the key, which must be ${entrySchema.properties.key.title}. Add a \`key\`.`,
    );
  if (entry.temporary && !entry.created_at) report('temporary', 'A temporary entry needs `created_at`. Add it.');
  if (entry.never_prune && (entry.active_until ?? entry.temporary))
    report(
      'never_prune',
      'A `never_prune` entry cannot have an end. Remove `never_prune`, or `active_until` and `temporary`.',
    );
  for (const scope of entry.scope) {
    // A leading slash is the repository's root, as in .gitignore.
    if (isOutsideRoot(scope.replace(/^\//, '')))
      report('scope', `The scope \`${scope}\` leaves the repository. Give a path from its root.`);
    if (scope.length > LIMITS.globCharacters || !expandBraces(scope))
      report(
        'scope',
        `A scope may have ${LIMITS.globCharacters} characters and ${LIMITS.globAlternatives} alternatives. Simplify it.`,
      );
  }
  for (const { field, message } of validatePatterns(entry)) report(field, message);
  for (const { line, message } of validateText(entry.content))
    problems.push({ file: entry.origin.file, line: toFileLine(entry.origin, line), keys, message });
  return problems;
}

/** Finds what would corrupt a generated file that contains `text`. Line numbers are zero-based. */
export function validateText(text: string): { line: number; message: string }[] {
  const errors = [];
  const fence = findUnclosedFence(text);
  if (fence) errors.push({ line: fence.line, message: `This code fence is never closed. End it with ${fence.mark}.` });
  const marker = text.includes('<!--') ? text.split('\n').findIndex(isMarker) : -1;
  if (marker >= 0)
    errors.push({
      line: marker,
      message: "This line is one of memprune's markers. Remove it, or put it in backticks.",
    });
  return errors;
}
