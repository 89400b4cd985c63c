import type { VendorOrigin } from '../../model/entry.js';
import { computeShortHash } from '../../util/text.js';

/**
 * Hashes the parts of a vendored file that affect its entries. Whitespace is collapsed and scalars are compared as
 * strings, so a formatter or a change of line endings keeps the checksum.
 */
export function computeVendorChecksum(
  { source, never_prune_priority }: Pick<VendorOrigin, 'source' | 'never_prune_priority'>,
  memories: unknown,
): string {
  const normalizeScalar = (_: string, value: unknown) =>
    ['string', 'number', 'boolean'].includes(typeof value) ? String(value).replace(/\s+/g, ' ').trim() : value;
  return computeShortHash(JSON.stringify([source, never_prune_priority, memories], normalizeScalar), 16);
}

export const describeVendorEdit = ({ source }: VendorOrigin): string =>
  `This file is vendored from ${source} and was edited here. Undo the edit, make it there, and run \`memprune update\`.`;
