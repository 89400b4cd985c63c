import { Spool } from '../io/fs/spool.js';
import { type TrackedSnapshot, trackReads } from '../io/fs/tracked-snapshot.js';
import { getFileRoles } from '../model/agents.js';
import { CONFIG_FILES } from '../model/config.js';
import { getBaseName } from '../model/file-tree.js';
import { listDocuments, type SearchDocument } from '../search/documents.js';
import { SearchIndex } from '../search/search-index.js';
import { loadStore, type Store } from '../store/load/store.js';
import { getErrorMessage } from '../util/errors.js';
import { toIsoDate } from '../util/time.js';
import type { McpHost, McpProject } from './host.js';

export interface LoadedMemory {
  store: Store;
  documents: readonly SearchDocument[];
  index: SearchIndex;
}

/** Whether adding or removing `path` can change which instruction files are loaded. */
const affectsDiscovery = (path: string): boolean =>
  /\.mdc?$/.test(path) || getFileRoles(path).length > 0 || CONFIG_FILES.includes(getBaseName(path));

/** The memory of a working tree. Each call compares file metadata first, so it never returns an outdated memory. */
export class LiveMemory {
  private readonly host: McpHost;
  private readonly index = new SearchIndex();
  private readonly recordedHits = new Set<string>();
  private cached?: { tracked: TrackedSnapshot; memory: LoadedMemory };
  private spool?: Spool;

  constructor(host: McpHost) {
    this.host = host;
  }

  async load(project: McpProject): Promise<LoadedMemory> {
    const { cached, index } = this;
    if (cached && !cached.tracked.hasChanged(project.snapshot)) return cached.memory;
    this.cached = undefined;
    const tracked = trackReads(project.root, project.snapshot, affectsDiscovery);
    const store = await this.host.syncStore(project, loadStore(tracked.snapshot, cached?.memory.store));
    const documents = listDocuments(store, project.now);
    index.update(documents);
    this.cached = { tracked, memory: { store, documents, index } };
    return this.cached.memory;
  }

  /** Adds a hit for each entry among `documents` to the spool, once a day. */
  recordHits({ git, now }: McpProject, documents: readonly SearchDocument[]): void {
    const today = toIsoDate(now);
    const keys = documents
      .flatMap(({ entry }) => entry?.key ?? [])
      .filter((key) => !this.recordedHits.has(today + key));
    if (keys.length === 0) return;
    for (const key of keys) this.recordedHits.add(today + key);
    try {
      // The record has no `from`: the server sees only some of a session, so it is no evidence of disuse.
      this.spool ??= Spool.open(git);
      this.spool?.add({ to: today, hits: Object.fromEntries(keys.map((key) => [key, today])) });
    } catch (error) {
      // An agent's sandbox may protect the git directory. The read itself has succeeded.
      this.host.warn([`Could not record a hit: ${getErrorMessage(error)}`]);
    }
  }
}
