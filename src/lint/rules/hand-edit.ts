import type { Problem } from '../../model/finding.js';
import { syncStore } from '../../sync/sync-store.js';
import type { StoreContext } from '../rule.js';

export default async function checkHandEdits({ store, now }: StoreContext): Promise<Problem[]> {
  return (await syncStore(store, now)).sync?.conflicts ?? [];
}
