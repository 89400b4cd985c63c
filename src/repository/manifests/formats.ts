import { XMLParser } from 'fast-xml-parser';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { getBaseName } from '../../model/file-tree.js';
import { getValue, listEntries } from './data.js';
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
import * as ecosystems from './ecosystems.js';
import { MANIFEST_NAMES } from './names.js';

const XML_OPTIONS = { ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false, processEntities: false };

const createFormat = (parse: (text: string) => unknown) => (read: ManifestReader) => (text: string) =>
  read(parse(text));
const fromJson = createFormat(JSON.parse);
const fromJsonc = createFormat(parseJsonc);
const fromToml = createFormat(parseToml);
const fromYaml = createFormat((text) => parseYaml(text, { schema: 'failsafe', logLevel: 'error' }));
const fromXml = createFormat((text) => new XMLParser(XML_OPTIONS).parse(text));
const fromPattern = (pattern: RegExp, kind?: Declaration['kind']) => (text: string) =>
  matchDeclarations(text, pattern, kind);
const fromVersionFile = (name: string) => (text: string) =>
  readVersion('runtime', name, /^[\w-]*?v?(\d\S*)/m.exec(text)?.[1]);

const readPipfile: ManifestReader = (data) => [
  ...readVersion('runtime', 'python', getValue(data, 'requires', 'python_version')),
  ...readTables(data, 'packages', 'dev-packages'),
];

const readPnpmWorkspace: ManifestReader = (data) => [
  ...readTables(data, 'catalog'),
  ...listEntries(getValue(data, 'catalogs')).flatMap(([, catalog]) => readTable(catalog)),
];

const readPubspec: ManifestReader = (data) => [
  ...readProject(data),
  ...readVersion('runtime', 'dart', getValue(data, 'environment', 'sdk')),
  ...readTables(data, 'dependencies', 'dev_dependencies'),
];

const parseGems = fromPattern(
  /^[ \t]*(?:(?:gem|pod|\w+\.add_\w*dependency)[ (]["']|(?=ruby ["']))(?<name>[\w-]+)["']?(?:,? *["'](?<range>[^"'\n]+))?/gm,
);

// prettier-ignore
const FORMATS: [names: readonly string[], parser: ManifestParser][] = [
  [MANIFEST_NAMES.npm, fromJson(ecosystems.readPackageJson)],
  [MANIFEST_NAMES.deno, fromJsonc(ecosystems.readDenoJson)],
  [MANIFEST_NAMES.python, fromToml(ecosystems.readPyproject)],
  [MANIFEST_NAMES.cargo, fromToml(ecosystems.readCargoToml)],
  [MANIFEST_NAMES.go, ecosystems.parseGoMod],
  [MANIFEST_NAMES.maven, fromXml(ecosystems.readPom)],
  [MANIFEST_NAMES.gradle, ecosystems.parseGradle],
  [MANIFEST_NAMES.mise, fromToml((data) => readTable(getValue(data, 'tools'), 'runtime'))],
  [MANIFEST_NAMES.composer, fromJson((data) => [...readProject(data), ...readTables(data, 'require', 'require-dev')])],
  [[...MANIFEST_NAMES.bundler, 'Podfile'], parseGems],
  [['mix.exs'], ecosystems.parseMix],
  [['Package.swift'], ecosystems.parseSwiftPackage],
  [['setup.py', 'setup.cfg'], ecosystems.parseSetuptools],
  [['build.sbt'], fromPattern(/%+ *"(?<name>[\w.-]+)" *% *(?:"(?<range>\d[^"]*))?/g)],
  [['deps.edn'], fromPattern(/(?<name>[\w.-]+)\s+\{:(?:mvn\/version "(?<range>[^"]+)|git)/g)],
  [['conanfile.txt'], fromPattern(/^(?<name>[\w-]+)\/(?<range>\d[\w.]*)/gm)],
  [['Pipfile'], fromToml(readPipfile)],
  [['pixi.toml'], fromToml((data) => readTables(data, 'dependencies', 'pypi-dependencies'))],
  [['libs.versions.toml'], fromToml((data) => readTables(data, 'versions'))],
  [['pnpm-workspace.yaml'], fromYaml(readPnpmWorkspace)],
  [['pubspec.yaml'], fromYaml(readPubspec)],
  [['global.json'], fromJsonc((data) => readVersion('runtime', 'net', getValue(data, 'sdk')))],
  [['Dockerfile', 'docker-compose.yml', 'docker-compose.yaml', 'compose.yml', 'compose.yaml'], ecosystems.parseImages],
  [['.tool-versions'], fromPattern(/^(?<name>[\w-]+)[ \t]+(?:[a-z]+-)?(?<range>\S+)/gm, 'runtime')],
  [['rust-toolchain.toml'], fromToml((data) => readVersion('runtime', 'rust', getValue(data, 'toolchain', 'channel')))],
  [['rust-toolchain'], fromVersionFile('rust')],
  [['.nvmrc'], fromVersionFile('node')],
  [['.dvmrc'], fromVersionFile('deno')],
  [['VERSION'], (text) => readVersion('project', '', text)],
];

const PARSERS = new Map(FORMATS.flatMap(([names, parser]) => names.map((name) => [name, parser] as const)));

export function findManifestParser(path: string): ManifestParser | undefined {
  const name = getBaseName(path);
  const runtime = /^\.(node|python|ruby|go|java|bun|deno|php|swift)-version$/.exec(name)?.[1];
  if (runtime) return fromVersionFile(runtime);
  if (/\.[cf]sproj$|^Directory\.\w+\.props$/.test(name)) return fromXml(ecosystems.readMsbuild);
  if (/(^|\/)requirements[^/]*(\/[^/]+)?\.txt$/.test(path)) return ecosystems.parseRequirements;
  return name.endsWith('.gemspec') ? parseGems : (PARSERS.get(name) ?? PARSERS.get(path));
}
