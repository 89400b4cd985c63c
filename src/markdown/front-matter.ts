/** Returns the number of lines of front matter, with its delimiters, or 0 if there is none. */
export function countFrontMatterLines(lines: readonly string[]): number {
  const fence = lines[0]?.trimEnd();
  // After a blank line only a field counts: a heading there follows a thematic break.
  const firstField =
    lines[1]?.trim() === ''
      ? lines
          .slice(2, 5)
          .find(Boolean)
          ?.replace(/^[#-].*/, '')
      : lines[1];
  if ((fence !== '---' && fence !== '+++') || !/^([\w-]+ ?[:=]|#|---)/.test(firstField ?? '')) return 0;
  return lines.findIndex((line, index) => index > 0 && line.trimEnd() === fence) + 1;
}

/** Returns the lines of each field, without list markers. No YAML parser is used: Cursor's `globs: *.ts` is invalid YAML. */
export function parseFrontMatterFields(lines: readonly string[]): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  let values: string[] = [];
  for (const line of lines.slice(1, Math.max(1, countFrontMatterLines(lines) - 1))) {
    const [, name, value] = /^(\w+):(.*)$/.exec(line) ?? [];
    if (name) fields.set(name, (values = []));
    if (!line.trim().startsWith('#')) values.push(value ?? line.trim().replace(/^- /, ''));
  }
  return fields;
}
