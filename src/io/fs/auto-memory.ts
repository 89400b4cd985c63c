import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, sep } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { type AutoMemoryNote, parseNotes } from '../../store/import/auto-memory.js';
import { isRecord } from '../../store/load/fields.js';
import { escapeRegExp } from '../../util/text.js';
import type { Git } from '../git/git.js';
import { getClaudeDirectory, listCheckouts, toClaudeProjectName } from './agent-logs.js';

/** Reads Claude Code's notes for the repository of `git`. Paths of this machine in them are made relative. */
export function readAutoMemory(git: Git): { directory: string; notes: AutoMemoryNote[] } {
  const [top = git.cwd, mainWorktree = top] = listCheckouts(git).topLevelDirectories;
  const directory = readConfiguredDirectory(top) ?? getDefaultDirectory(mainWorktree);
  const fileNames = (existsSync(directory) ? readdirSync(directory).sort() : []).filter(
    (name) => name.endsWith('.md') && statSync(join(directory, name), { throwIfNoEntry: false })?.isFile(),
  );
  const notes = fileNames.flatMap((name) => {
    const text = readFileSync(join(directory, name), 'utf8')
      .replace(createPrefixPattern([git.cwd, top, mainWorktree]), '')
      .replace(createPrefixPattern([homedir()]), '~/');
    return parseNotes(name, text);
  });
  return { directory, notes };
}

const createPrefixPattern = (directories: string[]): RegExp =>
  new RegExp(`(?<![\\w/.])(?:${directories.map((each) => escapeRegExp(each + sep)).join('|')})`, 'g');

/** The settings files are in Claude Code's order of precedence. It accepts only an absolute path, or one below `~`. */
function readConfiguredDirectory(root: string): string | undefined {
  const files = ['settings.local.json', 'settings.json'].map((name) => join(root, '.claude', name));
  return [...files, join(getClaudeDirectory(), 'settings.json')]
    .filter(existsSync)
    .map((file): unknown => parseJsonc(readFileSync(file, 'utf8')))
    .map((settings) => (isRecord(settings) ? settings.autoMemoryDirectory : undefined))
    .flatMap((value) => (typeof value === 'string' ? value.replace(/^~(?=[/\\])/, homedir) : []))
    .find(isAbsolute);
}

/** All worktrees of a repository share the directory of the main one. */
function getDefaultDirectory(root: string): string {
  const projects = join(getClaudeDirectory(), 'projects');
  const name = toClaudeProjectName(root);
  const isTruncated = name.length < root.length && existsSync(projects);
  return join(projects, (isTruncated && readdirSync(projects).find((each) => each.startsWith(name))) || name, 'memory');
}
