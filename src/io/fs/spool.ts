import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { SpooledHits } from '../../analysis/usage/share.js';
import { UserError } from '../../util/errors.js';
import { computeShortHash } from '../../util/text.js';
import type { IsoDateTime } from '../../util/time.js';
import type { Git } from '../git/git.js';

/** Stores unshared hits in the git directory. Each record is a separate file, so concurrent sessions need no lock. */
export class Spool {
  private readonly directory: string;

  private constructor(directory: string) {
    this.directory = directory;
  }

  static open(git: Git): Spool | undefined {
    const [common, prefix = ''] = git.tryRead(['rev-parse', '--git-common-dir', '--show-prefix'])?.split('\n') ?? [];
    return common ? new Spool(resolve(git.cwd, common, 'memprune', prefix)) : undefined;
  }

  static require(git: Git): Spool {
    const spool = Spool.open(git);
    if (!spool) throw new UserError('Hits from logs are kept in the git directory, and this is not a git repository.');
    return spool;
  }

  add(record: SpooledHits): void {
    const text = JSON.stringify(record);
    this.write(`${computeShortHash(text, 16)}.json`, text);
  }

  /** Returns the current records, and `markShared`, which deletes exactly those. */
  take(): { records: SpooledHits[]; markShared: (day: IsoDateTime) => void } {
    const names = existsSync(this.directory)
      ? readdirSync(this.directory).filter((name) => name.endsWith('.json'))
      : [];
    const files = names.map((name) => join(this.directory, name));
    return {
      records: files.map((file) => JSON.parse(readFileSync(file, 'utf8')) as SpooledHits),
      markShared: (day) => {
        this.write('last-shared', day);
        for (const file of files) rmSync(file, { force: true });
      },
    };
  }

  get lastShared(): IsoDateTime | undefined {
    return this.read('last-shared');
  }

  /** Every log with an mtime up to this timestamp has been read. */
  get scannedUntil(): number | undefined {
    return Number(this.read('scanned-until')) || undefined;
  }

  markScanned(time: number): void {
    this.write('scanned-until', String(time));
  }

  private read(name: string): string | undefined {
    const file = join(this.directory, name);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  }

  private write(name: string, text: string): void {
    const temporaryPath = join(this.directory, `${process.pid}.tmp`);
    mkdirSync(this.directory, { recursive: true });
    writeFileSync(temporaryPath, text);
    renameSync(temporaryPath, join(this.directory, name));
  }
}
