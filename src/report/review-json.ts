import type { Review } from '../review/model.js';
import { toJson } from './escape.js';
import { toPublicFinding } from './findings.js';
import { countReview } from './outline.js';

export function formatReviewJson(review: Review): string {
  const { kinds, errors, warnings } = countReview(review);
  const counts = { ...Object.fromEntries(kinds), errors, warnings };
  return toJson({ counts, ...review, findings: review.findings.map(toPublicFinding) });
}
