import type { FromSchema } from 'json-schema-to-ts';
import * as validators from '../../../generated/validators.cjs';
import { getHitsDirectory } from '../../model/config.js';
import type { Problem } from '../../model/finding.js';
import { hitFileSchema } from '../../model/schemas.js';
import type { IsoDateTime } from '../../util/time.js';
import { isDataFile, type Store } from './store.js';
import { readOrReport, parseSchemaFile } from './schema-file.js';

/** The last use of each key in a set of agent logs. `from` is absent if those logs record no commands. */
export interface HitRecord {
  from?: IsoDateTime;
  to: IsoDateTime;
  hits: Record<string, IsoDateTime>;
}

export interface HitFile extends HitRecord {
  file: string;
}

export function loadHitFiles({ snapshot, config, problems: loadProblems }: Store): {
  files: HitFile[];
  problems: Problem[];
} {
  const problems: Problem[] = [];
  const paths =
    loadProblems.length > 0 ? [] : snapshot.listFilesBelow(getHitsDirectory(config)).filter(isDataFile).sort();
  snapshot.preload(paths);
  const files = paths.flatMap((file) => {
    const text = readOrReport(snapshot, file, problems);
    if (text === undefined) return [];
    const read = parseSchemaFile<FromSchema<typeof hitFileSchema>>(
      { file, text },
      hitFileSchema,
      validators.hitFileSchema,
      () => [],
    );
    problems.push(
      ...read.problems.map((each) => ({
        ...each,
        message: `${each.message} This directory holds hit files, not entries.`,
      })),
    );
    return read.value ? [{ file, hits: {}, ...read.value }] : [];
  });
  return { files, problems };
}
