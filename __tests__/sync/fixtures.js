import { stringify } from 'yaml';
import { isStoreEvent } from '../../src/model/sync.js';
import { loadStoreFromFiles, syncFiles } from '../support/core.js';

export const toEntryFiles = (fieldsByName) =>
  Object.fromEntries(
    Object.entries(fieldsByName).map(([name, fields]) => [`memories/${name}.yaml`, stringify(fields)]),
  );

export const listVisibleLines = (text) => text.split(/\r?\n/).filter((line) => line && !line.startsWith('<!--'));

export const findEntry = (files, key) => loadStoreFromFiles(files).entries.find((entry) => entry.key === key);

/** Like `syncFiles`, with the messages of the events that change the store (`applied`) and of the others (`reverted`). */
export async function syncProject(...versions) {
  const { files, events, conflicts } = await syncFiles(...versions);
  const listMessages = (isApplied) =>
    events.filter((event) => isStoreEvent(event) === isApplied).map(({ message }) => message);
  return { files, conflicts, applied: listMessages(true), reverted: listMessages(false) };
}

/** The verb and key of each applied event, such as "Updated npm". */
export const summarizeEvents = ({ applied }) =>
  applied.map((message) => /^\w+ [^\s,]+/.exec(message)[0].replace(/`|\.$/g, ''));
