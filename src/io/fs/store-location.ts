import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { CONFIG_FILE, CONFIG_FILES, applyConfigDefaults } from '../../model/config.js';
import { type Snapshot, overlayChanges } from '../../model/snapshot.js';
import { loadConfig } from '../../store/load/config.js';
import { isDataFile } from '../../store/load/store.js';
import { UserError } from '../../util/errors.js';
import { createDiskSnapshot } from './disk-snapshot.js';

/** A store on disk. */
export interface StoreLocation {
  root: string;
  snapshot: Snapshot;
  /** The store's one file, if it has no directory. */
  file?: string;
}

const openRoot = (root: string): StoreLocation => ({ root, snapshot: createDiskSnapshot(root) });

/** Opens a project's root, a directory of entries, or one file of entries. `findProjectRoot` finds the project around a directory. */
export function locateStore(path: string, findProjectRoot: (directory: string) => string): StoreLocation {
  if (!existsSync(path)) throw new UserError(`There is no store at ${path}.`);
  const real = realpathSync(path);
  if (!statSync(real).isDirectory()) return openSingleFile(real);
  if (['memories', '.git', ...CONFIG_FILES].some((name) => existsSync(join(real, name)))) return openRoot(real);
  const project = openRoot(findProjectRoot(dirname(real)));
  return resolve(project.root, loadConfig(project.snapshot).config.memories_dir) === real
    ? project
    : openBareDirectory(real);
}

/** Opens `file` as the only file of a store. A config file in the same directory applies. */
function openSingleFile(file: string): StoreLocation {
  const name = basename(file);
  if (!isDataFile(name)) throw new UserError(`${file} is not a store. Pass a directory, or a JSON or YAML file.`);
  const { root, snapshot } = openRoot(dirname(file));
  const path = `${loadConfig(snapshot).config.memories_dir}/${name}`;
  const alone = overlayChanges({ ...snapshot, listFilesBelow: () => [] }, [{ path, text: snapshot.read(name) ?? '' }]);
  return { root, file, snapshot: alone };
}

/** Opens a `directory` that belongs to no project, with the default config. Sibling config and core files are ignored. */
function openBareDirectory(directory: string): StoreLocation {
  const { root, snapshot } = openRoot(dirname(directory));
  const hidden = [...CONFIG_FILES, applyConfigDefaults({}).core_file].map((path) => ({ path, text: null }));
  const config = { path: CONFIG_FILE, text: JSON.stringify({ memories_dir: basename(directory) }) };
  return { root, snapshot: overlayChanges(snapshot, [...hidden, config]) };
}
