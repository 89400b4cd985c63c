import type { Repository } from '../../../repository/repository-index.js';
import { isGlob } from '../../../util/globs.js';
import type { Claim } from '../claim.js';
import { isPlaceholder } from '../text/placeholders.js';
import type { Mention, PathMention } from './mention.js';
import { parseWrittenPath, type WrittenPath } from './written-path.js';

/** For `src/tax/<country>/a.ts`, `path` is `src/tax` and `pattern` is the whole. Otherwise they are equal. */
export interface PathClaim extends Claim, PathMention, WrittenPath {
  kind: 'path' | 'glob';
  pattern: string;
  /** A name with no directory, not even `./`. */
  isBare: boolean;
}

export function toPathClaim(mention: Mention, repository: Repository): PathClaim | undefined {
  if (mention.form === 'tree' || mention.form === 'task' || 'target' in mention) return undefined;
  const { text } = mention.span;
  const written = parseWrittenPath(text);
  if (!written) return undefined;
  const segments = written.path.split('/');
  // `[id]` is a variable unless a route has that name. The braces of `*.{ts,tsx}` are none.
  const isVariable = (segment: string) =>
    isPlaceholder(isGlob(segment) ? segment.replace(/[{}[\]]/g, ' ') : segment) &&
    /[<{[$%…]|\.\.\./.test(segment) &&
    ![repository.tree, repository.history.getDeletedFiles()].some((tree) => tree.findBySuffix(segment).length > 0);
  const variableIndex = segments.findIndex(isVariable);
  if (variableIndex === 0) return undefined;
  return {
    ...mention,
    ...written,
    ...(variableIndex > 0 && { path: segments.slice(0, variableIndex).join('/'), isDirectory: true }),
    kind: isGlob(text) ? 'glob' : 'path',
    subject: text.replaceAll('\\_', '_'),
    pattern: written.path,
    isBare: segments.length === 1 && !text.startsWith('./'),
  };
}
