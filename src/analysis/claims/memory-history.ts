import { AGENTS, listMainFileNames } from '../../model/agents.js';
import { joinPath, listAncestorDirectories } from '../../model/file-tree.js';
import type { FileVersion, DatedCommit } from '../../model/history.js';
import type { Instruction } from '../../model/instruction.js';
import type { Repository } from '../../repository/repository-index.js';
import { addToGroup, deduplicate, groupBy, memoize, memoizeByIdentity } from '../../util/collections.js';
import { sampleEvenly } from '../../util/sequences.js';
import type { Claim } from './claim.js';
import { getSentence } from './text/lines.js';

/** The commits that first wrote a claim. Each is undefined if that text is not committed. */
export interface ClaimDates {
  /** The claim with the words around it. */
  sentence?: DatedCommit;
  /** The claim in any wording. Older than `sentence` if the line was reworded, or if another line made the claim. */
  phrase?: DatedCommit;
}

/** A file with more versions is sampled, so its lines may seem slightly newer than they are. */
const MAX_VERSIONS = 100;
const MAX_FORMER_PATHS = 10;
/** The number of words on each side that identify a sentence, and the distance within which they must occur. */
const CONTEXT_WORD_COUNT = 4;
const MAX_CONTEXT_DISTANCE = 250;

const MAIN_FILE_NAMES = deduplicate(AGENTS.flatMap(listMainFileNames));
const RULE_DIRECTORIES = AGENTS.flatMap(({ rules }) => rules?.directory ?? []);

/** Dates claims by the history of the instruction files, through rewraps, moves and imports. */
export class MemoryHistory {
  private readonly repository: Repository;
  private readonly storeDirectory: string;
  /** Maps each file or directory that was queried to the versions of each of its files, oldest first. */
  private readonly filesByOrigin = new Map<string, FileVersion[][]>();

  constructor(repository: Repository, storeDirectory: string) {
    this.repository = repository;
    this.storeDirectory = storeDirectory;
  }

  /** Lists the last commit, its parent, and the start of a typical branch. In a review, the base. */
  listRecentCommits(): DatedCommit[] {
    const commits = this.repository.history.listCommits().slice(0, 10);
    return deduplicate([...commits.slice(0, 2), ...commits.slice(-1)]);
  }

  /** Lists the commits that changed `instructions` or their origins, newest first. */
  listCommits(instructions: readonly Instruction[]): DatedCommit[] {
    const commits = this.loadFiles(instructions).flatMap((versions) => versions.map(({ commit }) => commit));
    return deduplicate(commits).sort((a, b) => a.age - b.age);
  }

  dateClaims(claims: readonly Claim[]): ClaimDates[] {
    const instructions = deduplicate(claims.map(({ span }) => span.line.instruction));
    this.repository.readBlobs(this.loadFiles(instructions).flatMap((versions) => versions.map(({ blob }) => blob)));
    const listFiles = memoize((instruction: Instruction) => this.loadFiles([instruction]));
    return claims.map(({ span, qualifier = '' }) => {
      const { rawBefore, rawAfter } = getSentence(span);
      const context = [
        ...splitWords(rawBefore).slice(-CONTEXT_WORD_COUNT),
        ...splitWords(rawAfter).slice(0, CONTEXT_WORD_COUNT),
      ];
      const { instruction } = span.line;
      const findCommit = (words: string[]) =>
        this.findFirstCommit(instruction.file, listFiles(instruction), (text) =>
          containsPhrase(text, span.text, words),
        );
      const sentence = findCommit([...splitWords(qualifier), ...context]);
      return { sentence, phrase: findCommit(splitWords(qualifier)) ?? sentence };
    });
  }

  /** Finds the first version of `path` that passes `test`, then follows the text to any file that had it just before. */
  private findFirstCommit(path: string, files: readonly FileVersion[][], test: (text: string) => boolean) {
    const isMatch = (version?: FileVersion) => test(this.repository.readBlobs([version?.blob])[0] ?? '');
    let first: DatedCommit | undefined;
    let source = files.find(([version]) => version?.path === path);
    do {
      first = source?.find(isMatch)?.commit ?? first;
      const age = first?.age ?? -1;
      source = files.find((versions) => isMatch(versions.findLast(({ commit }) => commit.age > age)));
    } while (source);
    return first;
  }

  /** Returns the versions of each file that the text of `instructions` may have been in. */
  private loadFiles(instructions: readonly Instruction[]): FileVersion[][] {
    const origins = deduplicate(instructions.flatMap(this.listOrigins));
    const missing = new Set(origins.filter((origin) => !this.filesByOrigin.has(origin)));
    for (const origin of missing) this.filesByOrigin.set(origin, []);
    for (const [path, versions] of groupBy(this.repository.history.listVersions([...missing]), (each) => each.path)) {
      const sample = sampleEvenly(versions, MAX_VERSIONS);
      for (const origin of [path, ...listAncestorDirectories(path)])
        if (missing.has(origin)) addToGroup(this.filesByOrigin, origin, sample);
    }
    return deduplicate(origins.flatMap((origin) => this.filesByOrigin.get(origin) ?? []));
  }

  /** Text moves between main files, rule files and the store, and a file may have had another directory. */
  private readonly listOrigins = memoize(({ file, directory, entry, isPrompt }: Instruction): string[] => {
    const mainFiles = deduplicate([directory, '']).flatMap((each) =>
      MAIN_FILE_NAMES.map((name) => joinPath(each, name)),
    );
    const shared = [...mainFiles, ...(MAIN_FILE_NAMES.includes(file) ? [] : RULE_DIRECTORIES), this.storeDirectory];
    if (entry || MAIN_FILE_NAMES.includes(file)) return shared;
    const name = /[^/]+(\/SKILL\.md)?$/.exec(file)?.[0] ?? file;
    const formerPaths = this.repository.history.getDeletedFiles().findBySuffix(name).slice(0, MAX_FORMER_PATHS);
    return [file, ...formerPaths, ...(isPrompt ? mainFiles : shared)];
  });
}

export const getMemoryHistory = memoizeByIdentity((repository: Repository) =>
  memoize((storeDirectory: string) => new MemoryHistory(repository, storeDirectory)),
);

const splitWords = (text: string): string[] => text.match(/[\w\u00c0-\u1fff]+|[\u3040-\ud7ff]{1,8}/g) ?? [];

const isSameToken = (pair: string): boolean => /^(\d\d|[a-z][a-z_])$/i.test(pair);

/** Whether `text` contains `phrase` as a whole token, with all of `words` near it. "15" does not contain "5". */
function containsPhrase(text: string, phrase: string, words: readonly string[]): boolean {
  for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + phrase.length + 1)) {
    const end = start + phrase.length;
    if (isSameToken(text.charAt(start - 1) + text.charAt(start)) || isSameToken(text.slice(end - 1, end + 1))) continue;
    const window = text.slice(Math.max(0, start - MAX_CONTEXT_DISTANCE), end + MAX_CONTEXT_DISTANCE);
    if (words.every((word) => window.includes(word))) return true;
  }
  return false;
}
