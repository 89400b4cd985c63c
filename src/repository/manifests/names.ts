/** The files in which a project declares its tasks, dependencies and tools, by the tool that reads them. */
export const MANIFEST_NAMES = {
  npm: ['package.json'],
  deno: ['deno.json', 'deno.jsonc'],
  make: ['Makefile', 'makefile', 'GNUmakefile'],
  just: ['justfile', 'Justfile', '.justfile', 'JUSTFILE'],
  task: ['Taskfile', 'taskfile', 'Taskfile.dist', 'taskfile.dist'].flatMap((name) => [`${name}.yml`, `${name}.yaml`]),
  mise: [
    'mise.toml',
    '.mise.toml',
    'mise/config.toml',
    '.mise/config.toml',
    '.config/mise.toml',
    '.config/mise/config.toml',
  ],
  python: ['pyproject.toml'],
  cargo: ['Cargo.toml'],
  go: ['go.mod'],
  bundler: ['Gemfile'],
  composer: ['composer.json'],
  maven: ['pom.xml'],
  gradle: ['build.gradle', 'build.gradle.kts'],
} as const satisfies Record<string, readonly string[]>;
