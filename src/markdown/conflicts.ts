export interface NumberedLine {
  text: string;
  line: number;
}

/** Returns "ours" and "theirs" for `lines` with merge conflicts, or undefined if there is no conflict. */
export function splitConflictSides(lines: readonly NumberedLine[]): [NumberedLine[], NumberedLine[]] | undefined {
  const ours: NumberedLine[] = [];
  const theirs: NumberedLine[] = [];
  let region: 'both' | 'ours' | 'ancestor' | 'theirs' = 'both';
  let conflicts = 0;
  for (const line of lines) {
    const mark = /^(<{7}|\|{7}|>{7})( |$)|^={7}$/.exec(line.text)?.[0][0];
    if (mark === '<' && region === 'both') region = 'ours';
    else if (mark === '|' && region === 'ours') region = 'ancestor';
    else if (mark === '=' && (region === 'ours' || region === 'ancestor')) region = 'theirs';
    else if (mark === '>' && region === 'theirs') {
      region = 'both';
      conflicts++;
    } else {
      if (region === 'both' || region === 'ours') ours.push(line);
      if (region === 'both' || region === 'theirs') theirs.push(line);
    }
  }
  return conflicts > 0 && region === 'both' ? [ours, theirs] : undefined;
}
