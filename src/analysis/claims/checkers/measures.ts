import { type FileTree, getBaseName, getExtension } from '../../../model/file-tree.js';
import { isBelow } from '../../../model/snapshot.js';
import { getStem, isSamplePath, isSourceFile, isTestPath } from '../../../repository/file-kinds.js';
import { readFile, type RepositoryIndex } from '../../../repository/repository-index.js';
import { groupBy, memoize, memoizeByIdentity } from '../../../util/collections.js';
import { listPrompts, type PromptFile } from './prompts.js';

/** One way to count something in the repository. */
export interface Measure {
  /** Such as "files in `src/hooks/`". */
  description: string;
  /** The file or directory that it depends on. */
  path: string;
  /** It counts files or directories, whatever they contain. */
  countsPaths?: boolean;
  /** It counts a part of what another measure counts, so an unchanged result proves nothing. */
  isPartial?: boolean;
  count(index: RepositoryIndex): number;
}

/** False for the files that describe or export the members of a directory. */
export const isMember = (path: string): boolean =>
  !/^([._]|(readme|index|mod|claude|agents|conftest)\.)/i.test(getBaseName(path));

const formatDirectory = (path: string): string => (path === '' ? 'the repository' : `\`${path}/\``);

const createPathMeasure = (
  description: string,
  path: string,
  listPaths: (tree: FileTree) => readonly unknown[],
): Measure => ({
  description: `${description} ${formatDirectory(path)}`,
  path,
  count: ({ tree }) => listPaths(tree).length,
});

/** Lists what "12 hooks" may count in `directory`, most probable first. */
export function listDirectoryMeasures(directory: string): Measure[] {
  const isCounted = (path: string) => isMember(path) && (isTestPath(`${directory}/`) || !isTestPath(path));
  const listFiles = (tree: FileTree) => tree.listChildren(directory).filter((path) => tree.isFile(path));
  return [
    createPathMeasure('files in', directory, (tree) => listFiles(tree).filter(isCounted)),
    createPathMeasure('directories in', directory, (tree) =>
      tree.listChildren(directory).filter((path) => !tree.isFile(path) && isMember(path)),
    ),
    createPathMeasure('files in', directory, listFiles),
    createPathMeasure('files below', directory, (tree) => tree.listFilesBelow(directory).filter(isCounted)),
    createPathMeasure('source files below', directory, (tree) => tree.listFilesBelow(directory).filter(isSourceFile)),
  ].map((measure) => ({ ...measure, countsPaths: true }));
}

export const createPromptMeasure = (type: PromptFile['type'], directory: string): Measure =>
  createPathMeasure(`${type}s in`, directory, (tree) =>
    listPrompts(tree).filter((prompt) => prompt.type === type && isBelow(prompt.path, directory)),
  );

const isTestFile = (path: string): boolean =>
  isSourceFile(path) &&
  (/^test_|[_-](test|spec)$|Tests?$/.test(getStem(path)) || /\.(test|spec)\.|\.bats$/.test(getBaseName(path)));

export const createTestFileMeasure = (directory: string): Measure =>
  createPathMeasure('test files in', directory, (tree) => tree.listFilesBelow(directory).filter(isTestFile));

const LANGUAGES = {
  Python: /\.py$/,
  TypeScript: /\.tsx?$/,
  JavaScript: /\.[cm]?jsx?$/,
  Go: /\.go$/,
  Rust: /\.rs$/,
  Java: /\.java$/,
  Markdown: /\.md$/,
};

/** For "40 Python files". */
export const listLanguageMeasures = (word: string, directory: string): Measure[] =>
  Object.entries(LANGUAGES)
    .filter(([name]) => name.toLowerCase() === word)
    .map(([name, pattern]) =>
      createPathMeasure(`${name} files in`, directory, (tree) =>
        tree.listFilesBelow(directory).filter((path) => pattern.test(path)),
      ),
    );

export const createLineMeasure = (path: string): Measure => ({
  description: `lines in \`${path}\``,
  path,
  count: (index) => (readFile(index, path) ?? '').split('\n').length - 1,
});

interface DeclarationKind {
  nouns: RegExp;
  isInFile: (path: string) => boolean;
  /** Each match is one declaration. If there is a `dropPattern`, the first group of both is the name. */
  pattern: RegExp;
  dropPattern?: RegExp;
}

const isMainSource = (path: string, name: RegExp) => isSourceFile(path) && !isTestPath(path) && name.test(path);

const TESTS: DeclarationKind = {
  nouns: /^(tests|cases|specs)$/,
  isInFile: (path) => isTestFile(path) || getExtension(path) === 'rs',
  pattern:
    /^[ \t]*(?:(?:async )?def test_|func Test(?!Main\b)|(?:it|test|Deno\.test)(?:\.\w+)?[( ]\s*["'`]|#\[(?:\w+::)?test\b|@[Tt]est\b|\[(?:Fact|Theory|Test)\]|(?:public )?(?:function|func) test)/gm,
};

const DECLARATION_KINDS: readonly DeclarationKind[] = [
  TESTS,
  {
    nouns: /^(tables|models)$/,
    isInFile: (path) => isMainSource(path, /\.(sql|prisma)$|schema|migrat|model|database|\bdb\b/i),
    pattern:
      /(?:CREATE TABLE(?: IF NOT EXISTS)? +(?:\w+\.)?(?=\S+\s*\()|create_table[ (]|__tablename__ = |(?:pg|sqlite|mysql)Table\(\s*|^model )["'`:]?(\w+)/gim,
    dropPattern: /DROP TABLE(?: IF EXISTS)? +["'`]?(\w+)/gi,
  },
  {
    nouns: /^tools$/,
    isInFile: (path) => isMainSource(path, /tool|server|mcp/i),
    pattern:
      /^[ \t]*(?:@[\w.]*tool\w*\b|inputSchema ?[:=] ?(?:\{$|z\.|zodTo)|\w+\.(?:tool|registerTool|addTool|AddTool)\()/gm,
  },
];

/** Counting declarations in more files than this takes too long. */
const MAX_FILES = 1500;

/** Lists the measures of the tests, tables or tools that the source at or below `path` declares. */
export function listDeclarationMeasures(noun: string, path: string): Measure[] {
  const kind = DECLARATION_KINDS.find(({ nouns }) => nouns.test(noun));
  if (!kind) return [];
  const readTexts = (index: RepositoryIndex) => {
    const paths = index.tree.isFile(path)
      ? [path]
      : index.tree.listFilesBelow(path).filter((each) => kind.isInFile(each) && !isSamplePath(each));
    return paths.length > MAX_FILES ? [] : index.readAll(paths).map((text = '') => text);
  };
  const description = `${kind === TESTS ? 'tests' : noun} in ${path === '' ? 'the code' : `\`${path}\``}`;
  const total = {
    description,
    path,
    count: memoize((index: RepositoryIndex) => countDeclarations(readTexts(index), kind)),
  };
  // A schema for each database, or an old server beside the new one, declares the same things again.
  const countLargestFile = memoizeByIdentity((index: RepositoryIndex) =>
    Math.max(0, ...readTexts(index).map((text) => countDeclarations([text], kind))),
  );
  return kind === TESTS ? [total] : [total, { description, path, count: countLargestFile, isPartial: true }];
}

function countDeclarations(texts: readonly string[], { pattern, dropPattern }: DeclarationKind): number {
  const listNames = (each: RegExp) => texts.flatMap((text) => Array.from(text.matchAll(each), ([, name]) => name));
  if (!dropPattern) return listNames(pattern).length;
  const drops = groupBy(listNames(dropPattern), (name) => name);
  // A migration that rebuilds a table drops it too, but it is created more often than dropped.
  return [...groupBy(listNames(pattern), (name) => name)].filter(
    ([name, { length }]) => length > (drops.get(name)?.length ?? 0),
  ).length;
}
