import { posix } from 'node:path';
import { type Entry, type EntryFields, getEntryHeadings, isActive } from '../../model/entry.js';
import { getBaseName, getParentDirectory } from '../../model/file-tree.js';
import { isNestedTarget } from '../../model/nested-targets.js';
import { createLazyGetter } from '../../util/collections.js';
import { slugify, stripHeadingNumber } from '../../util/text.js';
import type { IsoDateTime } from '../../util/time.js';
import { deriveKey, chooseEntryPath } from '../edit/placement.js';
import type { StoreEditor } from '../edit/store-editor.js';
import { type EntryDraft, toEntryFields } from './drafts.js';

export interface WrittenEntry {
  key: string;
  file: string;
  /** The sentence for which it got `never_prune`. */
  redLine?: string;
}

/**
 * File numbers leave gaps for later entries. They also keep a section named "Archive" or "Hits" out of the reserved
 * directories.
 */
const STEP = 10;
const NAME_LENGTH = 32;

/** Writes drafts to numbered files and directories that mirror their sections. */
export class DraftWriter {
  private readonly editor: StoreEditor;
  private readonly today: IsoDateTime;
  private readonly path: string;

  private readonly lastNumbers = new Map<string, number>();
  private readonly keys: Set<string>;
  /** The key prefix that distinguishes this file's entries: `api` for `packages/api/CLAUDE.md`. */
  private readonly origin: string;

  constructor(editor: StoreEditor, today: IsoDateTime, path: string) {
    this.editor = editor;
    this.today = today;
    this.path = path;
    const { config, files, entries } = editor.store;
    const numbers = [...files.keys()].map((file) =>
      Number(/^\d{1,9}/.exec(posix.relative(config.memories_dir, file))?.[0] ?? 0),
    );
    this.lastNumbers.set(
      config.memories_dir,
      numbers.reduce((a, b) => Math.max(a, b), 0),
    );
    this.keys = new Set(entries.map(({ id }) => id));
    this.origin = isNestedTarget(path)
      ? getBaseName(getParentDirectory(path))
      : getBaseName(path).replace(/(?<=.)\..*/, '');
  }

  /** A draft that adds to a section of the `present` entries goes at that section's end. */
  write(drafts: readonly EntryDraft[], shared: Partial<EntryFields>, present: readonly Entry[]): WrittenEntry[] {
    const { store } = this.editor;
    const sections = new Map(present.filter(isActive).map((entry) => [getEntryHeadings(entry).join('\n'), entry]));
    const top = store.config.memories_dir;
    const root = createLazyGetter(() =>
      isNestedTarget(this.path) ? this.allocateName(top, getParentDirectory(this.path)) : top,
    );
    /** The heading and directory of each open level. */
    let open: { heading: string; directory: string }[] = [];
    const allocatePath = ({ section, title }: EntryDraft, key: string): string => {
      const differs = section.findIndex((heading, depth) => open[depth]?.heading !== heading);
      open = open.slice(0, differs < 0 ? section.length : differs);
      const directory = () => open.at(-1)?.directory ?? root();
      for (const heading of section.slice(open.length))
        open.push({ heading, directory: this.allocateName(directory(), heading) });
      const name = this.allocateName(
        directory(),
        title && deriveKey(title, NAME_LENGTH, '') ? title : key.replaceAll('-', ' '),
      );
      if (title) open.push({ heading: title, directory: name });
      return `${name}.yaml`;
    };
    return drafts.map((draft) => {
      const { section, title, redLine } = draft;
      const key = this.chooseKey(draft);
      const neighbour = title || section.length === 0 ? undefined : sections.get(section.join('\n'));
      const file = this.editor.createEntry(
        neighbour ? chooseEntryPath(store, key, section, neighbour) : allocatePath(draft, key),
        {
          key,
          ...toEntryFields(draft, shared, this.today),
        },
      );
      return { key, file, redLine };
    });
  }

  private allocateName(directory: string, text: string): string {
    const number = (Math.floor((this.lastNumbers.get(directory) ?? 0) / STEP) + 1) * STEP;
    this.lastNumbers.set(directory, number);
    return `${directory}/${String(number).padStart(3, '0')}-${deriveKey(stripHeadingNumber(text), NAME_LENGTH, 'section')}`;
  }

  /** If the key of a title such as "Examples" is taken, adds the file's name, the parent heading or the first words. */
  private chooseKey({ section, title, content }: EntryDraft): string {
    const words = deriveKey(stripHeadingNumber(content), undefined, '');
    const plain = deriveKey(stripHeadingNumber(title ?? ''), undefined, '') || words || 'divider';
    const parent = deriveKey(stripHeadingNumber(section.at(-1) ?? ''), 24, '');
    const origin = this.editor.store.entries.length > 0 ? slugify(this.origin, 24) : '';
    const longer = [
      origin && `${origin}-${plain}`,
      parent && `${parent}-${plain}`,
      title && slugify(`${plain} ${words}`),
    ];
    const key = [plain, ...longer].find((each) => each && !this.keys.has(each)) ?? plain;
    this.keys.add(key);
    return this.editor.claimKey(key);
  }
}
