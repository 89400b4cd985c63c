import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

export interface Secret {
  /** The index of the scanned text that contains it. */
  text: number;
  offset: number;
  /** Such as "github" or "privatekey". */
  kind: string;
  value: string;
}

const RULE_PREFIX = '@secretlint/secretlint-rule-';

// Without the comment filter, since a `secretlint-disable` in one text would silence all that follow it.
const SCANNERS = rules
  .filter((rule) => rule.meta.id !== `${RULE_PREFIX}filter-comments`)
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true }, allowMessageIds: ['AWSAccountID'] }));

/** A placeholder, or the password of a service on the developer's own machine. */
const HARMLESS = /^[<{]|x{12}|@(localhost|127\.0\.0\.1)\b/i;

/** Scans all the texts in one call, which is far quicker than a call for each. */
export async function findSecrets(texts: readonly string[]): Promise<Secret[]> {
  // The patterns need a word boundary before a token, which Chinese text and an escaped newline do not provide.
  const content = texts.join('\n').replace(/[^\0-~]|\\[nrt]/g, (match) => ' '.repeat(match.length));
  const { messages } = await lintSource({
    source: { filePath: 'memory.md', ext: '.md', contentType: 'text', content },
    options: { config: { rules: SCANNERS }, noPhysicFilePath: true },
  });
  const secrets: Secret[] = [];
  let [text, start] = [0, 0];
  for (const { range, ruleId, data } of messages.toSorted((a, b) => a.range[0] - b.range[0])) {
    while (range[0] > start + (texts[text]?.length ?? Infinity)) start += (texts[text++]?.length ?? 0) + 1;
    const quoted = Object.values<unknown>(data ?? {}).filter((each) => typeof each === 'string');
    const [longest = content.slice(...range)] = quoted
      .filter((each) => content.includes(each, range[0]))
      .sort((a, b) => b.length - a.length);
    // A pattern that runs to the next space takes in the quote or bracket that closes the text.
    const value = longest.replace(/(?<=.{8})["'`)\]][^]*/, '');
    if (!HARMLESS.test(value))
      secrets.push({ text, offset: range[0] - start, kind: ruleId.replace(RULE_PREFIX, ''), value });
  }
  return secrets;
}
