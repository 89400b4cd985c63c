import { type AnswerVerification, verifyAnswer } from '../../inject/answers.js';
import { getCurrentTime } from '../../io/clock.js';
import { createTimedSearch } from '../../io/timed-search.js';
import { toJson } from '../../report/escape.js';
import { findEntry } from '../../store/load/store.js';
import { deduplicate } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { formatPartialList, formatCount } from '../../util/text.js';
import { readText } from '../named-files.js';
import { type ExitCode, EXIT, print, printLines } from '../output.js';
import { type RequestOptions, buildRequest, selectForRequest, readStandardInput } from '../requests.js';
import { loadServableStore, resolveStoreLocation } from '../serving.js';

interface Options extends RequestOptions {
  keys?: string;
  format: 'text' | 'json';
}

export default async function verify(options: Options, file?: string): Promise<ExitCode> {
  const answer = file ? readText(file) : process.stdin.isTTY ? '' : await readStandardInput();
  if (answer.trim() === '') throw new UserError("There is no answer. Name a file, or pipe the model's answer in.");
  const store = await loadServableStore(resolveStoreLocation(options.path).snapshot);
  const entries =
    options.keys?.match(/[^\s,]+/g)?.map((key) => findEntry(store, key)) ??
    (await selectForRequest(store, buildRequest(options), getCurrentTime())).given;
  const result = verifyAnswer(deduplicate(entries), answer, createTimedSearch());
  if (options.format === 'json') print(toJson(result));
  else printLines(describeVerification(result));
  if (result.broken.length > 0) return EXIT.findings;
  return result.unchecked.length > 0 ? EXIT.failure : EXIT.clean;
}

function describeVerification({ followed, broken, unchecked }: AnswerVerification): string[] {
  const describePatterns = (verb: string, patterns: string[]) =>
    patterns.length > 0 ? [`${verb} ${formatPartialList(patterns.map((pattern) => `\`${pattern}\``))}`] : [];
  if (followed.length + broken.length + unchecked.length === 0)
    return ['None of these entries has `expect` or `reject`, so nothing was checked.'];
  return [
    ...broken.map(
      ({ key, missing, found }) =>
        `Broke \`${key}\`: it ${[...describePatterns('lacks', missing), ...describePatterns('holds', found)].join(' and ')}.`,
    ),
    ...unchecked.map(
      ({ key, slow }) => `Could not check \`${key}\`: ${describePatterns('gave up on', slow).join('')} as too slow.`,
    ),
    `The answer follows ${formatCount(followed.length, 'entry', 'entries')} and breaks ${broken.length}.`,
  ];
}
