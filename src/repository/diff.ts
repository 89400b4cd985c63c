/** One file of a diff. A blob is undefined where the file is absent or a submodule, and in the working tree. */
export interface DiffChange {
  path: string;
  status: 'added' | 'deleted' | 'modified' | 'renamed';
  oldBlob?: string;
  newBlob?: string;
  renamedFrom?: string;
  /** Set if `newBlob` is the target of a symlink. */
  isSymlink?: true;
}

/** The changes of one commit. `header` is what git printed before them, and empty for a plain diff. */
export interface DiffSection {
  header: string;
  changes: DiffChange[];
}

/** The options whose output `parseRawDiff` reads. They override every git setting that would change it. */
export const RAW_DIFF_OPTIONS = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--no-color', '--relative'];

const STATUSES: Record<string, DiffChange['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

const toBlob = (mode = '', id = ''): string | undefined => (/^:?1[02]/.test(mode) && /[^0]/.test(id) ? id : undefined);

/** Parses the NUL-separated `fields` that `git log`, `diff`, `diff-tree` or `diff-index` print with `RAW_DIFF_OPTIONS`. */
export function parseRawDiff(fields: readonly string[]): DiffSection[] {
  const sections: DiffSection[] = [];
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index]?.trimStart() ?? '';
    if (!field.startsWith(':')) {
      if (field !== '') sections.push({ header: field, changes: [] });
      continue;
    }
    const [oldMode, newMode, oldId, newId, letter = ''] = field.split(' ');
    const status = STATUSES[letter.charAt(0)] ?? 'modified';
    const renamedFrom = status === 'renamed' ? fields[++index] : undefined;
    const path = fields[++index] ?? '';
    if (sections.length === 0) sections.push({ header: '', changes: [] });
    sections.at(-1)?.changes.push({
      path,
      status,
      oldBlob: toBlob(oldMode, oldId),
      newBlob: toBlob(newMode, newId),
      renamedFrom,
      ...(newMode === '120000' && { isSymlink: true }),
    });
  }
  return sections;
}

/** The lines that a patch adds to one file. `line` is the 1-based line number in the new version. */
export interface FileAdditions {
  path: string;
  lines: { line: number; text: string }[];
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Decodes a path that git printed in C-style quotes, where an octal escape is one byte of UTF-8. */
function unquotePath(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, letter: string) => {
    const bytes = octal?.match(/\d+/g)?.map((digits) => Number.parseInt(digits, 8));
    return bytes ? Buffer.from(bytes).toString() : (ESCAPES[letter] ?? letter);
  });
}

/** Parses the `patch` that `git diff` or `git log -p` prints with `--dst-prefix=b/`. A path recurs for each commit. */
export function parsePatch(patch: string): FileAdditions[] {
  const files: FileAdditions[] = [];
  let [line, remainingCount] = [0, 0];
  for (const row of patch.split('\n')) {
    // Inside a hunk, an added line may look like a header.
    if (remainingCount > 0) {
      if (/^[-\\]/.test(row)) continue;
      if (row.startsWith('+')) files.at(-1)?.lines.push({ line, text: row.slice(1).replace(/\r$/, '') });
      line++;
      remainingCount--;
    } else if (row.startsWith('+++ '))
      files.push({ path: unquotePath(row.slice(4).replace(/\t$/, '')).slice(2), lines: [] });
    else {
      const [, start, count = '1'] = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/.exec(row) ?? [];
      if (start !== undefined) [line, remainingCount] = [Number(start), Number(count)];
    }
  }
  return files.filter(({ lines }) => lines.length > 0);
}
