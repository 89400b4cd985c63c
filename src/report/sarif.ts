import { RULES } from '../lint/catalog.js';
import type { Finding, SourceRange } from '../model/finding.js';

const toRegion = ({ line, column, endLine, endColumn }: SourceRange) => ({
  startLine: line,
  startColumn: column,
  endLine,
  endColumn,
});

/** In SARIF a bracket starts a link, and a brace a placeholder. */
const toMessage = (text: string) => ({ text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

const DRIVER = {
  name: 'memprune',
  rules: Object.entries(RULES).map(([id, { summary, details = summary, fixHint, severity }]) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${details}.` },
    help: {
      text: `${summary}. ${fixHint} Set the severity of ${id} under "rules" in .memprune.yaml.`,
    },
    defaultConfiguration: { level: severity },
  })),
};

/** `prefix` is the project's directory with a trailing slash. Code scanning expects paths from the repository root. */
export function toSarif(findings: readonly Finding[], prefix: string) {
  const results = findings.map(({ rule, severity, file, line, message, range, fix }) => {
    const artifactLocation = { uri: (prefix + file).split('/').map(encodeURIComponent).join('/') };
    const replacements = fix && [{ deletedRegion: toRegion(fix.range), insertedContent: { text: fix.text } }];
    return {
      ruleId: rule,
      level: severity,
      message: toMessage(message),
      locations: [{ physicalLocation: { artifactLocation, region: range ? toRegion(range) : { startLine: line } } }],
      fixes: fix && [
        { description: toMessage(`Write ${fix.text}`), artifactChanges: [{ artifactLocation, replacements }] },
      ],
    };
  });
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: DRIVER }, columnKind: 'utf16CodeUnits', results }],
  };
}
