import { posix } from 'node:path';
import { type FileTree, getBaseName, listAncestorDirectories } from '../../../model/file-tree.js';
import type { Instruction } from '../../../model/instruction.js';
import { isBelow } from '../../../model/snapshot.js';
import { hasKnownExtension } from '../../../repository/file-kinds.js';
import { findPath, findPathVariant, resolvePath } from '../../../repository/path-lookup.js';
import type { Repository } from '../../../repository/repository-index.js';
import { type CheckerFactory, type Diagnosis, FAILS, type Resolution, type StaleProof, UNKNOWN } from '../claim.js';
import { isShipped, isThirdParty } from '../context.js';
import type { LinkMention } from '../extract/mention.js';
import { listMentions } from '../extract/mentions.js';
import { hasPlaceholder } from '../text/placeholders.js';
import { isHypothetical, mayDescribeAbsence } from '../text/wording.js';
import {
  diagnoseMissing,
  diagnosePathChange,
  hasSameCitedLines,
  mayBeUntracked,
  type ReferenceClaim,
  traceDeletedPath,
  wasDeleted,
} from './path-diagnosis.js';
import { suggestPath } from './suggestions.js';

export interface LinkClaim extends ReferenceClaim, LinkMention {
  /** Decoded, without a leading slash, fragment or query. Empty for a link within the file. */
  path: string;
  /** The directories that `path` may start from. */
  directories: string[];
}

/** What follows the path in a destination: a fragment, a query or a line number. */
const PATH_SUFFIX = /[#?].*|:\d.*/;
const MAX_BROKEN_PROMPT_LINKS = 2;
const EXTERNAL = /^([a-z][\w+.-]*:|\/\/|~|www\.)/i;

/** Claude Code and Gemini CLI load imports themselves. In other files the model follows them, and searches nearby. */
const loadsImports = ({ entry, file }: Instruction): boolean =>
  entry !== undefined || /(^|\/)(CLAUDE|GEMINI)\.md$/.test(file);

/** Decodes the percent escapes of `text`. A malformed text stays as it is, as in a browser. */
export function decodeEscapes(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function extractLinks(instruction: Instruction): LinkClaim[] {
  const { linkDirectory } = instruction;
  return listMentions(instruction).flatMap((mention) => {
    if (!('target' in mention)) return [];
    const { form, target } = mention;
    const written = form === 'link' ? decodeEscapes(target.replace(PATH_SUFFIX, '')) : target;
    if (EXTERNAL.test(written)) return [];
    const ancestors = form === 'import' && loadsImports(instruction) ? [] : listAncestorDirectories(linkDirectory);
    const directories = written.startsWith('/') ? [''] : [linkDirectory, ...ancestors];
    return {
      ...mention,
      kind: form,
      subject: form === 'link' ? target : `@${target}`,
      path: written.replace(/^\//, ''),
      directories,
    };
  });
}

export function resolveLink({ form, path, directories }: LinkClaim, tree: FileTree): Resolution {
  const found = (form === 'link' ? findPathVariant : findPath)(tree, path, directories);
  if (found === undefined) return FAILS;
  return found === '' ? UNKNOWN : { state: 'holds', path: found };
}

/** Checks that the targets of Markdown links and `@imports` exist. */
export const createLinkChecker: CheckerFactory<LinkClaim> = ({ repository, instructions }) => ({
  extract: () => instructions.flatMap(extractLinks).filter(({ path }) => path !== ''),
  resolve: (claims, { tree }) => claims.map((claim) => resolveLink(claim, tree)),
  mayHaveHeld: (claim) => isFileLike(claim) && wasDeleted(repository, claim.path.replace(/\/$/, '')),
  diagnose: (claim, proof) => diagnoseStaleLink(repository, claim, proof),
  diagnoseUnproven(claim, _, peers) {
    // A prompt with many broken links shows them as examples, or was copied without its files.
    const brokenCount = peers.filter(({ current }) => current.state === 'fails').length;
    return claim.span.line.instruction.isPrompt && brokenCount > MAX_BROKEN_PROMPT_LINKS
      ? undefined
      : diagnoseUnprovenLink(repository, claim);
  },
});

/** Without an extension, `@acme/core` is a package and `[docs](/guide)` is a page of a site. */
const isFileLike = ({ form, path, target }: LinkClaim): boolean =>
  hasKnownExtension(path) || (form === 'link' && !target.startsWith('/'));

function diagnoseStaleLink(
  repository: Repository,
  claim: LinkClaim,
  { earlier, earlierIndex }: StaleProof,
): Diagnosis | undefined {
  const { span, label, directories } = claim;
  const path = earlier.path ?? '';
  const directory = directories.find((each) => findPathVariant(earlierIndex.tree, claim.path, [each]) === path) ?? '';
  const diagnosis = diagnosePathChange(repository, claim, traceDeletedPath(repository, path), (movedTo) =>
    hasSameCitedLines(span, [earlierIndex, path], [repository, movedTo])
      ? formatDestination(claim, directory, movedTo)
      : undefined,
  );
  const { replacement, pathHistory: { movedTo = '' } = {} } = diagnosis ?? {};
  if (!diagnosis || !label || replacement === undefined) return diagnosis;
  // A label that repeats the old path or its name, as in "[old.md](docs/old.md)", changes with the destination.
  const name = label.text.replace(/\/$/, '');
  const newName =
    name === path ? movedTo : name === getBaseName(path) && hasKnownExtension(name) ? getBaseName(movedTo) : name;
  const newLabel = label.text === span.text ? replacement : newName + label.text.slice(name.length);
  if (newLabel === label.text) return diagnosis;
  const separator = span.line.text.slice(label.start + label.text.length, span.start);
  return {
    ...diagnosis,
    span: { ...label, text: label.text + separator + span.text },
    replacement: newLabel + separator + replacement,
  };
}

/** Writes the link or import to `target` in the form of the old one. */
function formatDestination({ form, span: { text } }: LinkClaim, directory: string, target: string): string {
  const path = posix.relative(`/${directory}`, `/${target}`) || '.';
  const oldPath = form === 'link' ? text.replace(PATH_SUFFIX, '') : text.slice(1);
  const prefix = path.startsWith('../') ? '' : (/^\.?\//.exec(oldPath)?.[0] ?? '');
  if (form === 'import') return `@${prefix}${path.replaceAll(' ', '\\ ')}`;
  const escaped = path.replace(/[ %()<>#?|]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  return prefix + escaped + (oldPath.endsWith('/') ? '/' : '') + text.slice(oldPath.length);
}

function diagnoseUnprovenLink(repository: Repository, claim: LinkClaim): Diagnosis | undefined {
  const { tree } = repository;
  const { form, path, target, span, directories } = claim;
  const { instruction } = span.line;
  const expected = resolvePath(directories[0] ?? '', path);
  // `[title](URL)` is a placeholder.
  const isFile = hasKnownExtension(path) || (form === 'link' && /^(\.\/|(LICEN[CS]E|README|NOTICE)$)|\/$/.test(target));
  if (!expected || !isFile || hasPlaceholder(path) || isShipped(instruction) || isThirdParty(instruction))
    return undefined;
  if (
    (target.startsWith('/') && !tree.isDirectory(path.split('/', 1)[0] ?? '')) ||
    mayBeUntracked(repository, expected)
  )
    return undefined;
  // Cursor finds `@theme.css` by its name, and so does a model that reads it.
  if (form === 'import' && !loadsImports(instruction) && tree.findBySuffix(path).length > 0) return undefined;
  const isMeantToWork = form === 'link' || path.endsWith('.md');
  if (isMeantToWork ? mayDescribeAbsence(span) : instruction.isPrompt === true || isHypothetical(span))
    return undefined;
  // A skill that was copied from a collection links to sibling skills that were not.
  if (instruction.isPrompt && /\/skills\//.test(expected) && !isBelow(expected, instruction.linkDirectory))
    return undefined;
  const formerPath = findPath(repository.history.getDeletedFiles(), path, directories);
  const traced = formerPath ? traceDeletedPath(repository, formerPath) : undefined;
  return traced ? diagnosePathChange(repository, claim, traced) : diagnoseMissing(claim, suggestPath(tree, expected));
}
