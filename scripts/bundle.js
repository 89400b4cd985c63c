// Bundles the output of tsc into dist/cli and dist/action.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ncc from '@vercel/ncc';
import { minifySync } from 'oxc-minify';
import manifest from '../package.json' with { type: 'json' };
import pluginManifest from './plugin-manifest.json' with { type: 'json' };

// yaml reads these variables for each token, which is slow, and prints its tokens to stdout if one is set.
const YAML_DEBUG_FLAG = /\b[\w$]+\.env\.LOG_(?:TOKENS|STREAM)\b/g;

// The bundle uses nothing newer than the Action's Node.js 24. An older version would fail with an obscure error.
const CLI_SETUP = `if (parseInt(process.versions.node) < 24) {
  console.error('memprune needs Node.js 26, but ' + process.execPath + ' is ' + process.version + '. Upgrade it.');
  process.exit(2);
}
require('node:module').enableCompileCache();
`;

/**
 * Writes the entry point for the shell `name`. A .cjs entry makes ncc emit CommonJS, which starts faster than ES
 * modules. With all code behind one dynamic import, the compile cache covers it and licenses.txt lists every package.
 */
function writeEntryPoint(name) {
  const path = resolve('generated/tsc', `${name}.cjs`);
  const setup = name === 'cli' ? CLI_SETUP : '';
  writeFileSync(path, `#!/usr/bin/env node\n${setup}import('./src/${name}/index.js');\n`);
  return path;
}

/** ncc's own `minify` option leaves the lazy chunks as they are. */
function minifyChunk(fileName, source) {
  const { code, errors } = minifySync(fileName, source.replace(YAML_DEBUG_FLAG, 'false'));
  if (errors.length > 0) throw new Error(`Could not minify ${fileName}: ${errors[0].message}`);
  return code;
}

for (const name of ['cli', 'action']) {
  const outputDirectory = join('dist', name);
  const options = { filename: 'index.js', license: 'licenses.txt', cache: false, quiet: true };
  const { code, assets } = await ncc(writeEntryPoint(name), options);
  const files = { ...assets, 'index.js': { source: code }, 'package.json': { source: '{ "type": "commonjs" }\n' } };
  // dist/cli is also the Claude Code plugin. A plugin at the repository root would install all devDependencies.
  if (name === 'cli')
    files['.claude-plugin/plugin.json'] = {
      source: `${JSON.stringify({ ...pluginManifest, version: manifest.version }, null, 2)}\n`,
    };
  rmSync(outputDirectory, { recursive: true, force: true });
  for (const [fileName, { source }] of Object.entries(files)) {
    const path = join(outputDirectory, fileName);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, fileName.endsWith('.js') ? minifyChunk(fileName, String(source)) : source);
  }
  chmodSync(join(outputDirectory, 'index.js'), 0o755);
}
