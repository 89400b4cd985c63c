/** A cache for caller-controlled keys. It evicts the oldest key when it reaches `maxSize`. */
export class BoundedMap<K, V> extends Map<K, V> {
  private readonly maxSize: number;

  constructor(maxSize: number) {
    super();
    this.maxSize = maxSize;
  }

  getOrCompute(key: K, compute: () => V): V {
    const cached = this.get(key);
    if (cached !== undefined) return cached;
    const value = compute();
    if (this.size >= this.maxSize) this.delete(this.keys().next().value as K);
    this.set(key, value);
    return value;
  }
}
