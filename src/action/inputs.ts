import { getInput } from '@actions/core';
import type { Config } from '../model/config.js';
import { UserError } from '../util/errors.js';

function readChoice<const Choice extends string>(name: string, choices: readonly Choice[], fallback: Choice): Choice {
  const value = getInput(name).toLowerCase() || fallback;
  const chosen = choices.find((each) => each === value);
  if (chosen) return chosen;
  throw new UserError(`The input \`${name}\` must be one of ${choices.join(', ')}, not "${value}".`);
}

const readBoolean = (name: string, fallback: 'true' | 'false'): boolean =>
  readChoice(name, ['true', 'false'], fallback) === 'true';

/** A token from secrets is empty on runs for forks and Dependabot, and the runner then applies no default. */
function readToken(): string {
  const value = getInput('github-token') || getInput('workflow-token');
  if (value) return value;
  throw new UserError('The inputs `github-token` and `workflow-token` are both empty. Leave `workflow-token` out.');
}

export const readWorkingDirectory = (): string => getInput('working-directory') || '.';

export const readInputs = (config: Config) => ({
  token: readToken(),
  regenerate: readChoice('regenerate', ['pr', 'merge', 'never'], config.regenerate),
  comment: readBoolean('comment', 'true'),
  signOff: readBoolean('sign-off', 'false'),
  failOn: readChoice('fail-on', ['error', 'warning', 'never'], 'error'),
  slackWebhook: getInput('slack-webhook'),
  confluence: {
    url: getInput('confluence-url'),
    user: getInput('confluence-user'),
    token: getInput('confluence-token'),
    space: getInput('confluence-space'),
    parent: getInput('confluence-parent'),
  },
});
