import { getBaseName, getExtension } from '../model/file-tree.js';
import { toWordSet } from '../util/sequences.js';

export const SOURCE_EXTENSIONS =
  toWordSet(`ts tsx js jsx mjs cjs mts cts vue svelte astro py pyi rb rake go rs java kt kts
  scala groovy cs fs vb php swift m mm c h cc cpp cxx hpp dart ex exs erl hs ml clj cljs lua zig nim mojo jl r pl pm sol
  sh bash bats zsh ps1 sql prisma proto graphql gql tf nix el vim gd`);

/** People write these too, so a repository that names such a file normally tracks it. */
const DOCUMENT_EXTENSIONS = toWordSet(`ipynb erb gradle csproj sln razor xaml bat cmake mk css scss sass less md mdx mdc
  rst adoc tex`);

/** Programs write these as often as people do. */
const DATA_EXTENSIONS =
  toWordSet(`json jsonc json5 jsonl yaml yml toml ini cfg conf properties xml plist html txt csv tsv
  lock mod example sample template svg png jpg jpeg gif webp ico pdf`);

/** A name that occurs only in files of these types is no longer in the code. */
const NON_CODE_EXTENSIONS =
  toWordSet(`md mdx mdc markdown rst adoc txt org tex ipynb lock lockb sum map snap log patch diff
  csv tsv jsonl ndjson po pot svg png jpg jpeg gif webp avif ico icns bmp pdf mp3 mp4 mov wav ogg webm woff woff2 ttf otf
  eot zip gz tgz xz bz2 7z tar jar wasm bin dat db sqlite exe dll so dylib a o pyc onnx pt npy parquet tga blp psd cast har`);

const THIRD_PARTY = /(^|\/)(node_modules|vendor|third[_-]party|\.yarn|dist)\/|[.-](min|bundle|lock)\.\w+$/;
const TEST =
  /(^|\/)(tests?|__tests__|specs?|e2e|testdata|fixtures|__mocks__)\/|(^|\/)test_|[._-](test|spec)s?\.\w+$|Tests?\.\w+$/;
const SAMPLE = /(^|\/)(examples?|samples?|demos?|templates?|fixtures?|__fixtures__|testdata|archived?|benchmarks?)\//i;
const DATA_FILE = /(^|\/)(locales?|i18n|translations|fixtures|testdata|__snapshots__|cassettes)\/.*\.(json|ya?ml|xml)$/;

const OUTPUT_DIRECTORIES = toWordSet(`node_modules dist build out output outputs target obj coverage htmlcov vendor venv
  .venv .git .next .nuxt .cache .build __pycache__ tmp temp .tmp logs generated __generated__ _build site-packages DerivedData`);
const OUTPUT_OR_PRIVATE_FILE =
  /^\.env(?!.*\.(example|sample|template)$)|\.(local|generated|gen|min)(\.|$)|\.(log|db|sqlite3?|pid|exe|asar|dmg|apk|dll|dylib|so)$/;

/** The part of a template's name that the file made from it lacks, as in `app.yaml.dist` or `app.example.yaml`. */
export const TEMPLATE_MARK = /\.(example|sample|template|dist|in)(?=(\.\w+)?$)/;

export const isAuthoredFile = (path: string): boolean =>
  SOURCE_EXTENSIONS.has(getExtension(path)) || DOCUMENT_EXTENSIONS.has(getExtension(path));

export const hasKnownExtension = (path: string): boolean =>
  isAuthoredFile(path) || DATA_EXTENSIONS.has(getExtension(path));

export const isSourceFile = (path: string): boolean =>
  SOURCE_EXTENSIONS.has(getExtension(path)) && !THIRD_PARTY.test(path);

/** Source, scripts, templates and configuration. An unknown type counts, because it may contain a name. */
export const isCodeFile = (path: string): boolean =>
  !path.endsWith('.cursorrules') &&
  (!NON_CODE_EXTENSIONS.has(getExtension(path)) || /^(CMakeLists|requirements.*)\.txt$/.test(getBaseName(path))) &&
  !THIRD_PARTY.test(path) &&
  !DATA_FILE.test(path);

export const isTestPath = (path: string): boolean => TEST.test(path);

/** Examples, fixtures and vendored code have manifests and settings that are not the project's. */
export const isSamplePath = (path: string): boolean => SAMPLE.test(path) || THIRD_PARTY.test(path);

/** Whether a build, an install or a run usually creates `path`. */
export const isOutputPath = (path: string): boolean =>
  path.split('/').some((segment) => OUTPUT_DIRECTORIES.has(segment)) || OUTPUT_OR_PRIVATE_FILE.test(getBaseName(path));

/** Returns `cart` for `src/cart.test.ts`. */
export const getStem = (path: string): string => getBaseName(path).replace(/(?<=.)\..*/, '');
