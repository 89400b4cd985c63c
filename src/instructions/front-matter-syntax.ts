import { parseDocument, visit } from 'yaml';
import { countFrontMatterLines } from '../markdown/front-matter.js';
import type { RuleFormat } from '../model/agents.js';

/** Resolving aliases takes quadratic time, and no real front matter is this long. */
const MAX_PARSED_CHARACTERS = 20_000;

export interface FrontMatterError {
  /** The 0-based line in the file. */
  lineIndex: number;
  message: string;
}

/** Decides whether an agent quotes the value of a top-level field before it parses the front matter again. */
export type QuotingRule = (key: string, value: string) => boolean;

export const QUOTING_RULES: Record<NonNullable<RuleFormat['yamlRepair']>, QuotingRule> = {
  any: (_, value) => /[{}[\]*&#!|>%@`]|: /.test(value),
  globs: (key) => key === 'applyTo' || key === 'paths',
};

/** Returns the first syntax error in the front matter of `lines` that remains after the agent's `shouldQuote` repair. */
export function findYamlError(lines: readonly string[], shouldQuote?: QuotingRule): FrontMatterError | undefined {
  const fields = lines[0]?.trimEnd() === '---' ? lines.slice(1, Math.max(1, countFrontMatterLines(lines) - 1)) : [];
  if (!findFieldError(fields)) return undefined;
  return findFieldError(fields.map((line) => (shouldQuote ? repairLine(line, shouldQuote) : line)));
}

function repairLine(line: string, shouldQuote: QuotingRule): string {
  // A quoted value and a block scalar are left as they are.
  const [, key, value] = /^([\w-]+):\s+(?!(?:".*"|'.*'|[|>][+-]?)\s*$)(\S.*)$/.exec(line) ?? [];
  if (key && value && shouldQuote(key, value)) return `${key}: ${JSON.stringify(value)}`;
  return shouldQuote === QUOTING_RULES.any ? line.replace(/^\t+/, ({ length }) => '  '.repeat(length)) : line;
}

/** Returns the first error in the YAML `fields`, which start on the file's second line. */
export function findFieldError(fields: readonly string[]): FrontMatterError | undefined {
  const source = fields.join('\n');
  if (source.length > MAX_PARSED_CHARACTERS) return undefined;
  const document = parseDocument(source, { uniqueKeys: false, prettyErrors: false });
  const errors = document.errors.map(({ pos: [offset], message }) => ({ offset, message }));
  // An unquoted glob such as `*.ts` is an alias without an anchor, which the parser does not report.
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document))
        errors.push({ offset: alias.range?.[0] ?? 0, message: 'A leading `*` starts an alias' });
    },
  });
  const [error] = errors;
  return error && { lineIndex: source.slice(0, error.offset).split('\n').length, message: error.message };
}
