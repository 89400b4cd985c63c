import { hasKnownExtension } from '../../../repository/file-kinds.js';

export interface WrittenPath {
  /** Without a leading `./`, a slash at either end, or a trailing line number or symbol. */
  path: string;
  /** The first segment of `path`. */
  top: string;
  isDirectory: boolean;
  /** A leading slash may mean the root of the repository, of the machine or of a web site. */
  isRooted: boolean;
}

/** The letters of most scripts. `\p{L}` takes milliseconds to compile in each pattern. */
const LETTERS = 'a-zA-Z\\u00c0-\\u1fff\\u3040-\\ud7ff';
const POSITION = /(\.\w{1,10})(?::|#|\(\)).*$/;
const QUOTED_IMPORT = /^@(?=[\w.].*\.md$)/;
const OUTSIDE = /^([~$%@-]|\/\/|([\w-]+\.)+(com|org|net|io|dev|ai|app|co|cn|in)(\/|$))/i;
const PATH_CHARACTERS = new RegExp(`^(?=.*[${LETTERS}*])[${LETTERS}\\w./@+$*,…<>{}()[\\]-]+$`);
/** A call, a list, or a name suffix such as `.test.ts`. */
const CODE = /\w\(|^[^{]*,|^[._-](test|spec|d|stories)\.\w+$|\/\//;
const LIBRARIES = 'node|next|nuxt|vue|react|three|chart|d3|p5|express|nest|xterm|highlight|video|pdf|sql|ethers|web3';

/** Libraries, runtime functions and members such as `ctx.SQL`, whose names look like file names. */
export const LIBRARY_NAME = new RegExp(
  `^([A-Z][A-Za-z0-9]*|${LIBRARIES})\\.js$|^[A-Z]\\w*\\.(rb|rs|jl)$|^(llama|whisper)\\.cpp$|^(coverage|discord|web3)\\.py$|^(Bun|Deno)\\.|^[a-z]+\\.[A-Z]\\w+$`,
);

/** Returns undefined if `text` is a URL, a package, a path outside the repository or source code. */
export function parseWrittenPath(text: string): WrittenPath | undefined {
  const bare = text.replaceAll('\\_', '_').replace(QUOTED_IMPORT, '').replace(POSITION, '$1');
  const normalized = hasKnownExtension(bare) ? bare.replaceAll('\\', '/') : bare;
  // Go writes `./pkg/...` for a directory and all below it.
  const path = normalized.replace(/^\.?\/|\/(\.\.\.)?$/g, '');
  if (OUTSIDE.test(normalized) || !PATH_CHARACTERS.test(path) || CODE.test(path)) return undefined;
  const [top = ''] = path.split('/', 1);
  return { path, top, isDirectory: /\/(\.\.\.)?$/.test(normalized), isRooted: normalized.startsWith('/') };
}
