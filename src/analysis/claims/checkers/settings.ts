import { stripCodeComment } from '../../../repository/code-search.js';
import { isCodeFile } from '../../../repository/file-kinds.js';
import { readFile } from '../../../repository/repository-index.js';
import { deduplicate, groupBy, memoize } from '../../../util/collections.js';
import { getOnlyItem } from '../../../util/sequences.js';
import { splitLines } from '../../../util/text.js';
import { type CheckerFactory, type Claim, FAILS, UNKNOWN } from '../claim.js';
import { listNamedPaths, listPathsAbove } from '../text/directories.js';
import { findEnclosingInline, type InstructionLine, toMatchSpan } from '../text/lines.js';
import { isExample, isInstructedValue, mayDescribeHistory } from '../text/wording.js';
import { diagnoseValue } from './value-diagnosis.js';

interface SettingClaim extends Claim {
  key: string;
  /** The normalized keys that a file may have for it. */
  fileKeys: readonly string[];
  paths: readonly string[];
}

/** `ref: "v2"`, `"strict": true`, `line-length = 88`. An unquoted value must end its line or item. */
const SETTING =
  /(?<![\w@/.-])(?<key>[@a-z][\w@/.-]*)["']? ?[:=] ?(?<quote>["']?)(?<value>[\w@^~>=.:/+-]{1,80})\k<quote>(?=\s*(?:[,;}`]|#|\/\/|$))/dgi;
/** Common settings that prose states in its own words, with their keys in configuration files. */
const PROSE_SETTINGS: [pattern: RegExp, fileKeys?: string[]][] = [
  [
    /(?<key>line[ -](?:length|width))\D{1,20}(?<value>\d{2,3})\b/dgi,
    ['linelength', 'maxlinelength', 'linewidth', 'printwidth', 'maxwidth'],
  ],
  [
    /\b(?<value>\d{2,3})[ -]char\w* (?<key>lines?)\b/dgi,
    ['linelength', 'maxlinelength', 'linewidth', 'printwidth', 'maxwidth'],
  ],
  [/(?<key>coverage)\D{1,30}(?<value>\d{2,3}) ?%/dgi, ['failunder', 'covfailunder', 'minimumcoverage']],
  [/(?<key>\b[a-z]+ [a-z]+)[*_]*(?::[*_]*| of| is) (?<value>\d+)\b(?![.,]\d)/dgi],
];
const CONFIG_FILE = /\.(toml|jsonc?|ya?ml|ini|cfg)$|(^|\/)\.\w+(rc|config)$/;
const MAX_LINE_LENGTH = 300;

const normalizeKey = (key: string): string => key.toLowerCase().replace(/[ _-]/g, '');

function parseSettings(text: string) {
  const matches = splitLines(text).flatMap((line) =>
    line.length > MAX_LINE_LENGTH ? [] : [...stripCodeComment(line).matchAll(SETTING)],
  );
  return groupBy(matches, ({ groups }) => normalizeKey(groups?.key ?? ''));
}

/** Checks the settings that are quoted from a named file, or from a configuration file beside the instruction. */
export const createSettingChecker: CheckerFactory<SettingClaim> = ({ repository, listOwnLines }) => {
  const { tree } = repository;
  const [getSettings, getNormalizedText] = [memoize(parseSettings), memoize(normalizeKey)];
  // Few files contain the key at all, and the others need not be parsed.
  const listValues = (text: string, { fileKeys }: SettingClaim) =>
    deduplicate(
      fileKeys.flatMap(
        (key) =>
          (getNormalizedText(text).includes(key) &&
            getSettings(text)
              .get(key)
              ?.map(({ groups }) => groups?.value ?? '')) ||
          [],
      ),
    );
  const listConfigFiles = memoize((directory: string) =>
    deduplicate([directory, ''])
      .flatMap((each) => tree.listChildren(each))
      .filter((path) => CONFIG_FILE.test(path) && isCodeFile(path)),
  );
  function listSourcePaths(line: InstructionLine): readonly string[] {
    const named = [listNamedPaths(tree, line), listPathsAbove(tree, line)].map((paths) =>
      paths.filter((path) => tree.isFile(path) && isCodeFile(path)),
    );
    // A code block that names no file is a sample.
    return (
      named.find(({ length }) => length > 0) ??
      (line.block.kind === 'code' || line.instruction.isPrompt ? [] : listConfigFiles(line.instruction.directory))
    );
  }
  return {
    extract: () =>
      listOwnLines().flatMap((line) =>
        extractFromLine(line).map((mention) => ({ ...mention, paths: listSourcePaths(line) })),
      ),
    resolve(claims, index) {
      index.readAll(deduplicate(claims.flatMap(({ paths }) => paths)));
      return claims.map((claim) => {
        const { span, paths } = claim;
        const texts = index.readAll(paths).map((text = '') => text);
        // A key with several values in one file, as `name` in a workflow, does not show which one is meant.
        const test = (text: string) => listValues(text, claim).join() === span.text;
        const path = paths[texts.findIndex(test)];
        if (path) return { state: 'holds', path, test };
        const values = texts.flatMap((text) => listValues(text, claim));
        return values.length === 0 || values.includes(span.text) ? UNKNOWN : FAILS;
      });
    },
    diagnose(claim, { earlier: { path = '' } }) {
      const value = getOnlyItem(listValues(readFile(repository, path) ?? '', claim));
      return value === undefined ? undefined : diagnoseValue(claim.span, claim.key, { path, value }, true);
    },
  };
};

function extractFromLine(line: InstructionLine): Omit<SettingClaim, 'paths'>[] {
  if (!/[:=\d]/.test(line.text)) return [];
  const findMatches = (pattern: RegExp, fileKeys?: string[]) =>
    Array.from(line.text.matchAll(pattern), (match) => {
      const [span, key] = [toMatchSpan(line, match, 'value'), match.groups?.key ?? ''];
      return {
        span,
        subject: `${key} ${span.text}`,
        qualifier: key,
        key,
        fileKeys: fileKeys ?? [normalizeKey(key)],
        phrase: match[0],
      };
    });
  const isCode = line.block.kind === 'code';
  // `test:coverage` is one name.
  const quoted = findMatches(SETTING).filter(
    ({ phrase, span }) =>
      /[\s"'=]/.test(phrase) && (isCode || (findEnclosingInline(span)?.kind === 'code' && !isInstructedValue(span))),
  );
  const inProse = isCode ? [] : PROSE_SETTINGS.flatMap(([pattern, fileKeys]) => findMatches(pattern, fileKeys));
  return [...quoted, ...inProse].filter(({ span }) => !isExample(span) && !mayDescribeHistory(span));
}
