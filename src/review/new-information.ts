import { type Finding, isError } from '../model/finding.js';
import type { Review } from './model.js';

/** Growth beyond a budget that the base already exceeds. The change that passed the budget got the comment. */
const isRepeatedWarning = (finding: Finding): boolean =>
  !isError(finding) && finding.rule === 'budget' && finding.subject?.startsWith('more ') === true;

/** Whether `review` tells a reviewer something that the diff does not show. */
export const hasNewInformation = ({ changes, alerts, tasks, findings }: Review): boolean =>
  changes.length + alerts.length + tasks.length > 0 || !findings.every(isRepeatedWarning);
