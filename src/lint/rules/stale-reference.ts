import { createAnchorChecker } from '../../analysis/claims/checkers/anchors.js';
import { checkClaims } from '../../analysis/claims/pipeline.js';
import { toProblems } from '../../analysis/claims/problems.js';
import { checkReferences } from '../../analysis/claims/references.js';
import type { Problem } from '../../model/finding.js';
import { getClaimContext } from '../claims.js';
import type { StoreContext } from '../rule.js';

export default async function findStaleReferences(storeContext: StoreContext): Promise<Problem[]> {
  const context = await getClaimContext(storeContext);
  return toProblems([...checkReferences(context), ...checkClaims(createAnchorChecker, context)]);
}
