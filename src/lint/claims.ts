import type { ClaimContext } from '../analysis/claims/claim.js';
import { createClaimContext } from '../analysis/claims/context.js';
import { memoizeByIdentity } from '../util/collections.js';
import type { StoreContext } from './rule.js';

/** The three staleness rules share one context, and so what they read from git. */
export const getClaimContext = memoizeByIdentity(async (context: StoreContext): Promise<ClaimContext> =>
  createClaimContext(context.snapshot, context.store.config, await context.texts()),
);
