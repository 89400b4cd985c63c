import { type Config, CONFIG_FILES } from './config.js';
import { isBelow } from './snapshot.js';
import { resolveTarget, TARGETS } from './targets/catalog.js';

/** Lists the paths of the store, the config and all possible generated files. */
export function listMemoryPaths(config: Config): { files: string[]; directories: string[] } {
  const targets = [...TARGETS.values(), ...config.targets.map(resolveTarget)];
  return {
    files: [...CONFIG_FILES, config.core_file, ...targets.map(({ file }) => file)],
    directories: [
      config.memories_dir,
      config.archive_dir,
      config.topics_dir,
      ...targets.flatMap(({ scoped }) => scoped?.directory ?? []),
    ],
  };
}

/** A topic with relative links is written next to the main file. */
const TOPIC_FILE = /(^|\/)(CLAUDE|AGENTS|GEMINI)-[^/]+\.md$/;

export function createMemoryPathFilter(config: Config): (path: string) => boolean {
  const { files, directories } = listMemoryPaths(config);
  return (path) =>
    files.includes(path) || TOPIC_FILE.test(path) || directories.some((directory) => isBelow(path, directory));
}
