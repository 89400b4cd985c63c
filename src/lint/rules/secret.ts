import type { Secret } from '../../analysis/secrets/scan.js';
import type { Problem } from '../../model/finding.js';
import { groupBy } from '../../util/collections.js';
import { computeShortHash, createLineLookup } from '../../util/text.js';
import type { TextContext, SourceFile } from '../rule.js';

export default async function checkSecrets(context: TextContext): Promise<Problem[]> {
  return [...groupBy(await context.secrets(), ({ text }) => context.files[text])].flatMap(([file, secrets]) =>
    file ? reportSecrets(file, secrets) : [],
  );
}

function reportSecrets({ file, text, entries }: SourceFile, secrets: readonly Secret[]): Problem[] {
  const lineAt = createLineLookup(text);
  const literalValues = new Set(secrets.filter(({ offset }) => offset < text.length).map(({ value }) => value));
  let next = 0;
  return secrets.flatMap(({ offset, kind, value }) => {
    // Offsets past the end of `text` are in the unescaped entry content that `getScannedText` appends.
    const isEscaped = offset >= text.length;
    if (isEscaped && literalValues.has(value)) return [];
    while ((entries[next + 1]?.origin.line ?? Infinity) <= lineAt(offset)) next++;
    const entry = isEscaped ? entries.find(({ content }) => content.includes(value)) : entries[next];
    const line = isEscaped ? (entry?.origin.contentLine ?? 1) : lineAt(offset);
    const message = `This is a credential (${kind}). Revoke it, since git keeps it, and name the variable that holds it instead.`;
    return { file, line, keys: entry ? [entry.key] : [], subject: computeShortHash(value), message };
  });
}
