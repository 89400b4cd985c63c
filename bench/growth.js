// The sizes at which commands and events are timed: a start, then ten times its entries, its files or its commits.
import { formatMeasurement, formatRatio } from './measure.js';

const START = { entries: 1000, files: 10_000, commits: 2000 };

export const SIZES = [
  START,
  { ...START, entries: 10_000 },
  { ...START, files: 100_000 },
  { ...START, commits: 20_000 },
];

export const GROWTH_HEADER = [
  '1,000 entries, 10,000 files, 2,000 commits',
  '10,000 entries',
  '100,000 files',
  '20,000 commits',
];

export const growthCells = ([start, ...grown]) => [
  formatMeasurement(start),
  ...grown.map((each) => `${formatMeasurement(each)} (${formatRatio(each, start)})`),
];
