import { createVersionChecker } from '../../analysis/claims/checkers/versions.js';
import { createDefaultChecker } from '../../analysis/claims/checkers/defaults.js';
import { createSettingChecker } from '../../analysis/claims/checkers/settings.js';
import { createPortChecker } from '../../analysis/claims/checkers/names.js';
import { createLineAnchorChecker } from '../../analysis/claims/checkers/line-anchors.js';
import { createCountChecker } from '../../analysis/claims/checkers/counts.js';
import { createListChecker } from '../../analysis/claims/checkers/lists.js';
import { checkClaims } from '../../analysis/claims/pipeline.js';
import { toProblems } from '../../analysis/claims/problems.js';
import type { Problem } from '../../model/finding.js';
import { getClaimContext } from '../claims.js';
import type { StoreContext } from '../rule.js';

export default async function findStaleValues(storeContext: StoreContext): Promise<Problem[]> {
  const context = await getClaimContext(storeContext);
  return toProblems([
    ...checkClaims(createVersionChecker, context),
    ...checkClaims(createDefaultChecker, context),
    ...checkClaims(createSettingChecker, context),
    ...checkClaims(createPortChecker, context),
    ...checkClaims(createLineAnchorChecker, context),
    ...checkClaims(createCountChecker, context),
    ...checkClaims(createListChecker, context),
  ]);
}
