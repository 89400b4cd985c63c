import { createSecretMask } from '../analysis/secrets/mask.js';
import { formatPriority, isProtected } from '../model/entry.js';
import { formatLocation } from '../model/finding.js';
import type { SearchDocument } from '../search/documents.js';
import type { Store } from '../store/load/store.js';
import { deduplicate } from '../util/collections.js';
import { formatPartialList } from '../util/text.js';

/** Fields that are undefined are left out of the JSON, which saves the agent tokens. */
export function describeDocument(document: SearchDocument, { config }: Store) {
  const { id, headings, scope, entry, topic, text } = document;
  return {
    id,
    title: headings.join(' > ') || undefined,
    location: formatLocation(document),
    topic,
    scope: scope.length > 0 ? scope : undefined,
    priority: entry && formatPriority(entry.priority),
    protected: entry && isProtected(entry, config) ? true : undefined,
    text,
  };
}

/** Returns `result` with the credentials of `documents` masked, and a warning if part of `store` did not load. */
export async function finishResult(result: object, documents: readonly SearchDocument[], { problems }: Store) {
  const texts = documents.flatMap(({ headings, text, entry }) => [...headings, text, entry?.why ?? '']);
  const invalidFiles = formatPartialList(deduplicate(problems.map(({ file }) => file)));
  const warning = invalidFiles
    ? `Rules may be missing, because of errors in ${invalidFiles}. Call check_memory.`
    : undefined;
  return (await createSecretMask(texts))({ ...result, warning });
}
