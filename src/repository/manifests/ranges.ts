/** Version ranges of any ecosystem, which semver libraries reject: `~> 7.1`, `>=3.10,<4`, `1.0rc1`. */

/** Returns `3.10` for `>=3.10,<4`, and an empty string for `latest`, `workspace:*` and `<4`. */
export const getLowestVersion = (range: string): string =>
  /^(?:[\^~=>v ]|npm:.+@)*(\d+(?:\.\d+)*(?:-?[a-z]+\.?\d*(?<=\w))?)/i.exec(range)?.[1] ?? '';

export const parseVersion = (version: string): number[] =>
  (/^[\d.]*\d/.exec(version)?.[0] ?? '').split('.').map(Number);

/** Compares the components that both have, so that 20 equals 20.11. */
export function compareVersions(a: string, b: string): number {
  const other = parseVersion(b);
  return (
    parseVersion(a)
      .map((part, index) => part - (other[index] ?? part))
      .find((difference) => difference !== 0) ?? 0
  );
}

export const isLowerBound = (range: string): boolean => /^[>^~]/.test(range);

/** Whether `range`, or one of its alternatives, starts at `version`. */
export const startsAtVersion = (range: string, version: string): boolean =>
  range
    .split('||')
    .some(
      (each) =>
        compareVersions(version, getLowestVersion(each)) === 0 && (!/[a-z]/.test(version) || each.includes(version)),
    );
