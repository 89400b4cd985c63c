/** A half-open range of 0-based line indexes. */
export interface LineRange {
  from: number;
  to: number;
}
