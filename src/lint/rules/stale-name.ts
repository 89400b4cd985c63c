import { createPromptChecker } from '../../analysis/claims/checkers/prompts.js';
import { createDependencyChecker } from '../../analysis/claims/checkers/dependencies.js';
import { createNameChecker } from '../../analysis/claims/checkers/names.js';
import { createManagerChecker } from '../../analysis/claims/checkers/package-managers.js';
import { checkClaims } from '../../analysis/claims/pipeline.js';
import { toProblems } from '../../analysis/claims/problems.js';
import type { Problem } from '../../model/finding.js';
import { getClaimContext } from '../claims.js';
import type { StoreContext } from '../rule.js';

export default async function findStaleNames(storeContext: StoreContext): Promise<Problem[]> {
  const context = await getClaimContext(storeContext);
  return toProblems([
    ...checkClaims(createPromptChecker, context),
    ...checkClaims(createDependencyChecker, context),
    ...checkClaims(createNameChecker, context),
    ...checkClaims(createManagerChecker, context),
  ]);
}
