import { listHeadingAnchors } from '../../../markdown/anchors.js';
import { parseHeadings } from '../../../markdown/sections.js';
import { readFile } from '../../../repository/repository-index.js';
import { memoize } from '../../../util/collections.js';
import { splitLines } from '../../../util/text.js';
import { type CheckerFactory, type Claim, FAILS, formatStamp, UNKNOWN } from '../claim.js';
import { isShipped } from '../context.js';
import { decodeEscapes, extractLinks, resolveLink } from './links.js';
import { formatHint } from './path-diagnosis.js';
import { suggestName } from './suggestions.js';

/** `span` is the fragment, without "#". */
interface AnchorClaim extends Claim {
  kind: 'anchor';
  file: string;
}

/** Site generators differ in how they turn punctuation into an anchor, so only letters and digits are compared. */
const normalizeAnchor = (anchor: string): string =>
  decodeEscapes(anchor)
    .toLowerCase()
    .replace(/^user-content-|[^\p{L}\p{N}]/gu, '');

/** Checks that the fragment of a link to a Markdown file names one of its headings. */
export const createAnchorChecker: CheckerFactory<AnchorClaim> = ({ repository, instructions }) => {
  const listAnchors = memoize((text: string) => listHeadingAnchors(parseHeadings(splitLines(text))));
  const getTargets = memoize((text: string) => {
    const explicitIds = Array.from(text.matchAll(/(?:\b(?:id|name)=["']?|\{:? ?#)([\w.:-]+)/g), ([, id = '']) => id);
    return new Set([...listAnchors(text), ...explicitIds].map(normalizeAnchor));
  });
  const hasAnchor = (text: string, { span }: AnchorClaim) => getTargets(text).has(normalizeAnchor(span.text));
  const suggestAnchor = ({ file, span }: AnchorClaim) =>
    suggestName(span.text, listAnchors(readFile(repository, file) ?? ''));
  return {
    extract: () =>
      instructions.flatMap(extractLinks).flatMap((link) => {
        const { span, subject, form } = link;
        const { entry, file: ownFile } = span.line.instruction;
        const [, prefix = '', fragment] = /^([^#]*#)(?!L\d|top$)(.+)/.exec(span.text) ?? [];
        if (form !== 'link' || fragment === undefined) return [];
        // An entry has no file of its own in which a fragment could resolve.
        const file = link.path === '' ? !entry && ownFile : resolveLink(link, repository.tree).path;
        if (!file || !/\.mdx?$/.test(file)) return [];
        return {
          kind: 'anchor',
          span: { ...span, start: span.start + prefix.length, text: fragment },
          subject,
          file,
          paths: [file],
        };
      }),
    resolve(claims, index) {
      const texts = index.readAll(claims.map(({ file }) => file));
      return claims.map((claim, position) => {
        const test = (text: string) => hasAnchor(text, claim);
        const text = texts[position];
        return !text ? UNKNOWN : test(text) ? { state: 'holds', path: claim.file, test } : FAILS;
      });
    },
    diagnose(claim, { change }) {
      const { file, span } = claim;
      const [before, after] = [listAnchors(change?.before ?? ''), listAnchors(change?.after ?? '')];
      // The heading was renamed if it is the only one that changed.
      const changed = before.length === after.length ? after.filter((anchor, index) => anchor !== before[index]) : [];
      const [successor] = changed;
      const isRenamed = changed.length === 1 && listAnchors(readFile(repository, file) ?? '').includes(successor ?? '');
      const cause = `The heading \`#${span.text}\` of \`${file}\` ${isRenamed ? `became \`#${successor ?? ''}\`` : 'was renamed or removed'}`;
      const hint = isRenamed ? 'Update the link.' : formatHint(suggestAnchor(claim));
      return {
        message: `${cause} ${formatStamp(change)}. ${hint}`,
        cause,
        replacement: isRenamed ? successor : undefined,
      };
    },
    diagnoseUnproven(claim) {
      const { file, span } = claim;
      const { instruction } = span.line;
      if (instruction.isPrompt || isShipped(instruction) || file === instruction.file) return undefined;
      return { message: `\`${file}\` has no heading \`#${span.text}\`. ${formatHint(suggestAnchor(claim))}` };
    },
  };
};
