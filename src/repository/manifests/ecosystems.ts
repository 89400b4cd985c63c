import { getValue, listEntries, toList } from './data.js';
import {
  type Declaration,
  type ManifestParser,
  type ManifestReader,
  matchDeclarations,
  readProject,
  readTable,
  readTables,
  readVersion,
} from './declaration.js';

export const readPackageJson: ManifestReader = (data) => [
  ...readProject(data),
  ...['engines', 'volta'].flatMap((name) => readTable(getValue(data, name), 'runtime')),
  ...matchDeclarations(String(getValue(data, 'packageManager')), /^(?<name>\w+)@(?<range>[\d.]+)/g, 'runtime'),
  ...readTables(
    data,
    'dependencies',
    'devDependencies',
    'optionalDependencies',
    'peerDependencies',
    'workspaces.catalog',
  ),
];

export const readDenoJson: ManifestReader = (data) => [
  ...readProject(data),
  ...readTable(getValue(data, 'imports')).flatMap(({ range }) =>
    matchDeclarations(range, /^(?:npm|jsr):(?<name>@?[^@]+)@?(?<range>[^/]*)/g),
  ),
];

export const parseRequirements = (text: string): Declaration[] =>
  matchDeclarations(text, /^(?<name>[a-z][\w.-]*)(?:\[[^\]\n]*\])? *\(?(?:(?<range>[<>=~!][^;#)\n]*)|[;#@]|$)/gim);

export const readPyproject: ManifestReader = (data) => {
  const [project, poetry] = [getValue(data, 'project'), getValue(data, 'tool', 'poetry')];
  const groups = [
    getValue(project, 'optional-dependencies'),
    getValue(data, 'dependency-groups'),
    getValue(data, 'tool', 'pdm', 'dev-dependencies'),
  ];
  const lists = [
    getValue(project, 'dependencies'),
    getValue(data, 'tool', 'uv', 'dev-dependencies'),
    ...groups.flatMap(listEntries).map(([, list]) => list),
  ];
  return [
    ...[project, poetry].flatMap(readProject),
    ...readVersion('runtime', 'python', getValue(project, 'requires-python')),
    ...parseRequirements(
      lists
        .flatMap(toList)
        .filter((each) => typeof each === 'string')
        .join('\n'),
    ),
    ...readTables(poetry, 'dependencies', 'dev-dependencies'),
    ...listEntries(getValue(poetry, 'group')).flatMap(([, group]) => readTables(group, 'dependencies')),
  ];
};

export const readCargoToml: ManifestReader = (data) =>
  [data, getValue(data, 'workspace')].flatMap((level) => [
    ...readProject(getValue(level, 'package')),
    ...readVersion('runtime', 'rust', getValue(level, 'package', 'rust-version'), '>='),
    // To Cargo a bare version means that one or a later, compatible one.
    ...readTables(level, 'dependencies', 'dev-dependencies', 'build-dependencies').map((each) => ({
      ...each,
      range: each.range.replace(/^\d/, '^$&'),
    })),
  ]);

export const parseGoMod: ManifestParser = (text) => [
  ...readVersion('runtime', 'go', /^go +(\S+)/m.exec(text)?.[1], '>='),
  ...readVersion('runtime', 'go', /^toolchain +go(\S+)/m.exec(text)?.[1]),
  ...matchDeclarations(text, /^(?:require)?[ \t]+(?<name>\S+\.\S+) v(?<range>\S+)[ \t]*$/gm),
];

export const readPom: ManifestReader = (data) => {
  const project = getValue(data, 'project');
  const getProperty = (name: string) => getValue(project, 'properties', name);
  const artifacts = [
    getValue(project, 'parent'),
    ...[project, getValue(project, 'dependencyManagement')].map((each) => getValue(each, 'dependencies', 'dependency')),
  ];
  return [
    ...readVersion('project', getValue(project, 'artifactId'), project),
    ...['java.version', 'maven.compiler.release', 'maven.compiler.source'].flatMap((name) =>
      readVersion('runtime', 'java', getProperty(name), '>='),
    ),
    ...readTable(
      Object.fromEntries(artifacts.flatMap(toList).map((each) => [String(getValue(each, 'artifactId')), each])),
    ).map((each) => ({
      ...each,
      range: each.range.replace(
        /^\$\{(.+)\}$/,
        (_, name: string) => readVersion('dependency', '', getProperty(name))[0]?.range ?? '',
      ),
    })),
  ];
};

/** A build may use one Java and compile for another. */
const JAVA_LEVEL =
  /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|JavaVersion\.VERSION_(?:1_)?|(?:Compatibility|release) *= *["']?)(\d+)/g;

export const parseGradle: ManifestParser = (text) => [
  ...[...text.matchAll(JAVA_LEVEL)].flatMap(([, level]) => readVersion('runtime', 'java', level, '>=')),
  ...readVersion('project', '', /^version *= *["']([^"']+)/m.exec(text)?.[1]),
  ...matchDeclarations(text, /["'][\w.-]+:(?<name>[\w.-]+)(?::(?<range>\d[\w.-]*))?["']/g),
  ...matchDeclarations(text, /\bid[ (]["'](?<name>[\w.-]+)["']\)? version ["'](?<range>[\w.-]+)/g),
];

export const readMsbuild: ManifestReader = (data) => {
  const listItems = (kind: string, ...names: string[]) =>
    toList(getValue(data, 'Project', kind)).flatMap((group) => names.flatMap((name) => toList(getValue(group, name))));
  return [
    ...listItems('PropertyGroup', 'Version').flatMap((version) => readVersion('project', '', version)),
    ...matchDeclarations(
      listItems('PropertyGroup', 'TargetFramework', 'TargetFrameworks').join(),
      /\b(?<name>net)(?<range>\d+\.\d+)/g,
      'runtime',
    ),
    ...listItems('ItemGroup', 'PackageReference', 'PackageVersion').flatMap((item) =>
      readTable({ [String(getValue(item, 'Include'))]: getValue(item, 'Version') }),
    ),
  ];
};

export const parseImages: ManifestParser = (text) =>
  matchDeclarations(text, /^(?:FROM|[ \t]+image:) +["']?(?:\S+\/)?(?<name>[\w-]+):(?<range>\d[\d.]*)/gm, 'runtime');

export const parseMix: ManifestParser = (text) => [
  ...readVersion('runtime', 'elixir', /\belixir: "([^"]+)/.exec(text)?.[1]),
  ...readVersion('project', '', /(?:@version|\bversion:) "([^"]+)/.exec(text)?.[1]),
  ...matchDeclarations(text, /\{:(?<name>\w+), (?:"(?<range>[~>=\d][^"]*)"|(?:git|github|path):)/g),
];

export const parseSwiftPackage: ManifestParser = (text) => [
  ...readVersion('runtime', 'swift', /swift-tools-version: ?([\d.]+)/.exec(text)?.[1], '>='),
  ...matchDeclarations(text, /url: "[^"]*\/(?<name>[\w-]+)(?:\.git)?"(?:[^"\n]*"(?<range>\d[\d.]*)")?/g),
];

/** Reads the quoted or listed requirements of `setup.py` and `setup.cfg`. */
export const parseSetuptools: ManifestParser = (text) => [
  ...readVersion('runtime', 'python', /python_requires *= *["']?([^"'\n]+)/.exec(text)?.[1]),
  ...parseRequirements(
    (/install_requires *=\s*(\[[^]*?\]\s*[,)\n]|[^]*?\n(?=\S|$))/.exec(text)?.[1] ?? '').replace(/["'\n]\s*/g, '\n'),
  ),
];
