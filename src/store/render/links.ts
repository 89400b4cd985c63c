import { posix } from 'node:path';
import { FenceTracker } from '../../markdown/fences.js';
import { type FileTree, getParentDirectory } from '../../model/file-tree.js';

// Destinations are matched by pattern, so that a replacement changes no other byte of the line.
const CODE_SPAN = /(`+)[^`]{0,500}\1/;
const LINK =
  /(?<=\]\(<|\]\(|^ {0,3}\[[^\]^]{1,100}\]: {1,3}|<(?:a|img) [^<>]{0,200}?(?<=\s)(?:href|src)=")(?:[^\s()<>"\\]|\\.|\([^\s()]{0,60}\)){1,300}/;
const IMPORT = /(?<=(?:^|[\s*])@)[\w./-]{0,300}\w/;
const DESTINATION = new RegExp(`${CODE_SPAN.source}|(?<link>${LINK.source})|${IMPORT.source}`, 'g');
const NOT_RELATIVE = /^([`/~]|[a-z][\w+.-]*:)/i;
const DEFINITION = /^ {0,3}(\[[^[\]]+\]):\s/;

interface Destination {
  /** Empty for a link to a heading of the same file. */
  path: string;
  /** With its "#", or empty. */
  anchor: string;
  isImport: boolean;
}

/** Replaces each relative link destination and `@import` outside code with the result of `replace`, if defined. */
function mapDestinations(text: string, replace: (destination: Destination) => string | undefined): string {
  if (!/\]\(|\]: |@|="/.test(text)) return text;
  const fences = new FenceTracker();
  const mapLine = (line: string) =>
    line.replace(DESTINATION, (match, _ticks, link?: string) => {
      const [path = ''] = match.split('#');
      if (NOT_RELATIVE.test(match)) return match;
      return replace({ path, anchor: match.slice(path.length), isImport: link === undefined }) ?? match;
    });
  return text
    .split('\n')
    .map((line) => (fences.isCode(line) ? line : mapLine(line)))
    .join('\n');
}

export function listDestinations(text: string): Destination[] {
  const destinations: Destination[] = [];
  mapDestinations(text, (destination) => void destinations.push(destination));
  return destinations;
}

/** Returns the repository path that the destination `path` names in a file of `directory`. */
export const resolveDestination = (directory: string, path: string): string =>
  posix.join(directory, path.replace(/\\(?=\W)/g, '').replaceAll('%20', ' ')).replace(/\/$/, '');

/** Returns the destination that links from the file `from` to the file `to`. */
export const formatDestination = (from: string, to: string): string =>
  posix
    .relative(`/${getParentDirectory(from)}`, `/${to}`)
    .replace(/[ ()]/g, (mark) => (mark === ' ' ? '%20' : `\\${mark}`));

// A base below the file system's root keeps the leading "../" of a path that leaves the repository.
const BASE = '/_'.repeat(16);

const rebasePath = (path: string, from: string, to: string): string =>
  (posix.relative(posix.join(BASE, to), posix.join(BASE, from, path)) || '.') + (path.endsWith('/') ? '/' : '');

/** Rewrites the links and imports that resolve from the directory `from`, so that they resolve from `to`. */
export function rebaseLinks(text: string, from: string, to: string, tree: () => FileTree): string {
  if (from === to) return text;
  return mapDestinations(text, ({ path, anchor }) => {
    if (path === '' || !tree().has(resolveDestination(from, path))) return undefined;
    const rebased = rebasePath(path, from, to);
    return (path.startsWith('./') && !rebased.startsWith('..') ? './' : '') + rebased + anchor;
  });
}

/**
 * Rewrites `text` for a move from the file `from` to the file `to`. Unlike `rebaseLinks`, it keeps a leading "./" and
 * includes targets that git does not track, so that the opposite move gives the original bytes.
 */
export const moveLinks = (text: string, from: string, to: string, tree: () => FileTree): string =>
  mapDestinations(text, ({ path, anchor, isImport }) => {
    const [source, target] = [getParentDirectory(from), getParentDirectory(to)];
    const isFile = (!isImport && /\/|\.\w+$/.test(path)) || tree().has(resolveDestination(source, path));
    if (path === '' || !isFile) return undefined;
    return (path.startsWith('./') ? './' : '') + rebasePath(path, source, target) + anchor;
  });

/** Makes the links to headings of the same file lead to `destination`. `stripAnchorPaths` is the inverse. */
export const addAnchorPaths = (text: string, destination: string): string =>
  destination === ''
    ? text
    : mapDestinations(text, ({ path, anchor }) => (path === '' ? destination + anchor : undefined));

export const stripAnchorPaths = (text: string, destination: string): string =>
  mapDestinations(text, ({ path, anchor }) => (path === destination && anchor ? anchor : undefined));

/** Returns the lower-case "[label]" that `line` defines, if it is a link or footnote definition. */
export const parseDefinitionLabel = (line: string): string | undefined => DEFINITION.exec(line)?.[1]?.toLowerCase();

/** Returns each lower-case "[label]" in `lines` that may refer to a definition. */
export const listReferenceLabels = (lines: readonly string[]): string[] =>
  lines.flatMap(
    (line) =>
      line
        .replace(DEFINITION, '')
        .toLowerCase()
        .match(/\[[^[\]]+\](?!\()/g) ?? [],
  );

/** Returns the definitions of `document` that `lines` use and do not contain. */
export function findMissingDefinitions(lines: readonly string[], document: readonly string[]): string[] {
  const missing = new Set(listReferenceLabels(lines));
  for (const line of lines) missing.delete(parseDefinitionLabel(line) ?? '');
  return missing.size === 0 ? [] : document.filter((line) => missing.delete(parseDefinitionLabel(line) ?? ''));
}
