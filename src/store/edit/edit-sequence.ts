import { type FileChange, mergeChanges, overlayChanges } from '../../model/snapshot.js';
import { loadStore, type Store } from '../load/store.js';

/** Accumulates changes, each planned on the `store` that results from the earlier ones. */
export class EditSequence {
  private readonly original: Store;
  private readonly steps: (readonly FileChange[])[] = [];
  private loaded: Store;
  private loadedStepCount = 0;

  constructor(original: Store) {
    this.original = this.loaded = original;
  }

  add(changes: readonly FileChange[]): void {
    if (changes.length > 0) this.steps.push(changes);
  }

  get changes(): FileChange[] {
    return mergeChanges(...this.steps);
  }

  get store(): Store {
    if (this.loadedStepCount < this.steps.length)
      this.loaded = loadStore(overlayChanges(this.original.snapshot, this.changes), this.loaded);
    this.loadedStepCount = this.steps.length;
    return this.loaded;
  }
}
