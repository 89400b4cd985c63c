import type { Handler } from 'hono';
import { verifyAnswer } from '../../inject/answers.js';
import { getFuseSettings, type FuseTrip } from '../../inject/fuse.js';
import { readNameField, readTextField } from '../../inject/request.js';
import { getCurrentTime } from '../../io/clock.js';
import type { Config } from '../../model/config.js';
import { normalizeEntryKey } from '../../model/entry.js';
import { deduplicate } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { formatPartialList, formatCount } from '../../util/text.js';
import { formatDateTime } from '../../util/time.js';
import { type ServerEnvironment, readJsonBody } from '../guards.js';
import type { Service } from '../service.js';

const OUTCOMES = ['good', 'bad', 'error'];

/** Records the outcome of a request. The client sends the injected keys back, so any replica can handle it. */
export const createFeedbackHandler =
  (service: Service): Handler<ServerEnvironment, string> =>
  async (c) => {
    const fields = await readJsonBody(c);
    const { keys } = fields;
    const [outcome, answer] = [readTextField(fields, 'outcome'), readTextField(fields, 'answer')];
    if (!Array.isArray(keys) || !keys.every((key) => typeof key === 'string'))
      throw new UserError('`keys` must be the list that /v1/mem/inject returned.');
    if (outcome === undefined ? answer === undefined : !OUTCOMES.includes(outcome))
      throw new UserError(
        '`outcome` must be good, bad, or error if the model gave no output. Give it, `answer` or both.',
      );
    const model = readNameField(fields, 'model_name') ?? '';

    const now = getCurrentTime();
    const { entries, search } = service.getState(now);
    const { config } = service.live.memory.store;
    const servedEntries = deduplicate(keys.flatMap((key) => entries.get(normalizeEntryKey(key)) ?? []));
    // Only `outcome` feeds the fuse: an entry that the model violated must not be demoted for that.
    const hasVerdict = outcome === 'good' || outcome === 'bad';
    const trips = hasVerdict ? service.fuse.record(servedEntries, outcome === 'good', model, config, now) : [];
    const verified = answer === undefined ? undefined : verifyAnswer(servedEntries, answer, search);
    if (outcome) service.metrics.feedback.inc({ outcome });
    service.metrics.trips.inc(trips.length);
    service.metrics.violatedEntries.inc(verified?.broken.length ?? 0);
    service.warnOnce(verified?.unchecked.map(({ key }) => `A pattern of \`${key}\` is too slow. Simplify it.`) ?? []);
    if (trips.length > 0) service.alert(formatFuseAlert(trips, model, config));
    return c.json({ tripped: trips.map(({ entry }) => entry.key), ...verified });
  };

function formatFuseAlert(trips: readonly FuseTrip[], model: string, config: Config): string[] {
  const formatKeys = (demotes: boolean, label: string) => {
    const keys = trips.filter((trip) => trip.demotes === demotes).map(({ entry }) => entry.key);
    return keys.length > 0 ? [`${label}: ${formatPartialList(keys, 20)}`] : [];
  };
  const outputCount = formatCount(getFuseSettings(config).bad_outputs, 'bad output');
  return [
    `The memory fuse tripped: ${outputCount} in a row${model && ` from ${model}`}, while other requests succeeded.`,
    ...formatKeys(true, `At priority 0 until ${formatDateTime(new Date(trips[0]?.until ?? 0).toISOString())}`),
    ...formatKeys(false, 'Protected, so still served'),
  ];
}
