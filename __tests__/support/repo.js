// Real git repositories in a scratch directory, and the bundled CLI run as a user runs it.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { stringify } from 'yaml';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** `npm test` compiles the source into the default directory first. CI sets MEMPRUNE_DIST to test the bundle. */
export const DIST = resolve(ROOT, process.env.MEMPRUNE_DIST ?? 'generated/tsc/src');
export const CLI = join(DIST, 'cli/index.js');
export const TODAY = '2027-03-01';

const tempRoot = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'memprune-test-')));
afterAll(() => fs.rmSync(tempRoot, { recursive: true, force: true }));

export const createTempDirectory = () => fs.mkdtempSync(join(tempRoot, 'dir-'));

/** Nothing of the machine's own git config, agent logs or CI variables reaches a test. */
export const CLEAN_ENV = {
  PATH: process.env.PATH,
  HOME: tempRoot,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test author',
  GIT_AUTHOR_EMAIL: 'author@example.invalid',
  GIT_COMMITTER_NAME: 'Test author',
  GIT_COMMITTER_EMAIL: 'author@example.invalid',
};

export const addDays = (day, days) => new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

export class Repo {
  today = TODAY;

  constructor(dir = createTempDirectory()) {
    this.dir = dir;
  }

  git(...args) {
    const date = `${this.today}T00:00:00Z`;
    const env = { ...CLEAN_ENV, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    return execFileSync('git', args, {
      cwd: this.dir,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 1 << 28,
    }).trim();
  }

  /** Text and bytes are written as they are, null deletes, and anything else becomes YAML. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.dir, name);
      fs.mkdirSync(dirname(path), { recursive: true });
      if (content === null) fs.rmSync(path, { recursive: true });
      else
        fs.writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : stringify(content));
    }
    return this;
  }

  link(name, target) {
    fs.mkdirSync(dirname(join(this.dir, name)), { recursive: true });
    fs.symlinkSync(target, join(this.dir, name));
    return this;
  }

  read(name = 'CLAUDE.md') {
    return fs.readFileSync(join(this.dir, name), 'utf8');
  }

  has(name) {
    return fs.existsSync(join(this.dir, name));
  }

  replace(name, from, to) {
    const changed = this.read(name).replace(from, to);
    if (changed === this.read(name)) throw new Error(`${name} does not hold ${from}`);
    return this.write({ [name]: changed });
  }

  /** Every file's text by path, to show that a command changed nothing. */
  files() {
    const names = fs.readdirSync(this.dir, { recursive: true }).filter((name) => !/^\.git(\/|$)/.test(name));
    return Object.fromEntries(
      names.filter((name) => fs.lstatSync(join(this.dir, name)).isFile()).map((name) => [name, this.read(name)]),
    );
  }

  commit(message = 'Change', files = {}) {
    this.write(files).git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** A last argument that is an object holds `input`, `env` and `cwd`. */
  run(...args) {
    const { input = '', env, cwd = '.' } = typeof args.at(-1) === 'object' ? args.pop() : {};
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
      cwd: join(this.dir, cwd),
      env: { ...CLEAN_ENV, MEMPRUNE_NOW: this.today, ...env },
      input,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      timeout: 30_000,
    });
    return { code: status, stdout, stderr, output: stdout + stderr };
  }

  /** Runs a command that must succeed, and returns what it printed. */
  ok(...args) {
    const { code, stdout, output } = this.run(...args);
    if (code !== 0) throw new Error(`memprune ${args.join(' ')} ended with ${code}:\n${output}`);
    return stdout;
  }

  json(...args) {
    const { stdout, output } = this.run(...args, '--format', 'json');
    if (!stdout) throw new Error(output);
    return JSON.parse(stdout);
  }

  findings(rule) {
    return this.json('check').findings.filter((finding) =>
      rule ? finding.rule === rule : finding.rule !== 'outdated',
    );
  }
}

/** A repository with one commit of these files, made on `today`. */
export function createRepo(files = {}, today = TODAY) {
  const repo = new Repo();
  repo.today = today;
  repo.git('init', '--quiet', '--initial-branch=main');
  repo.commit('Start', files);
  return repo;
}

/** Entry files by key. A text stands for the content. */
export const toEntryFiles = (byKey) =>
  Object.fromEntries(
    Object.entries(byKey).map(([key, fields]) => [
      `memories/${key}.yaml`,
      fields && { key, ...(typeof fields === 'string' ? { content: fields } : fields) },
    ]),
  );
