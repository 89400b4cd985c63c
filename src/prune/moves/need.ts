// Estimates how much an ordinary task needs a section. A score above 0 means that it probably does.
import type { TextUnit } from '../../markdown/units.js';
import { stripHeadingDecoration } from '../../store/render/index-lines.js';
import { listCommands, SHELL } from '../../store/render/pointers/subjects.js';
import { isOrder } from '../../store/render/pointers/vocabulary.js';
import { sumBy } from '../../util/collections.js';
import { HEADINGS, ONE_KIND_OF_FILE, ROUTINE_TASKS } from './vocabulary.js';

const TREE_LINE = /[├└│┌┐┘▼]|^\s*[\w.@-]+\/\s*(#|$)/;
const FEATURE_LINE = /^\W*(✅|✓|\[x\])|^\W*`[^`]+`\W*([-–—:：]|$)/u;
const KNOWN_PROGRAM =
  /^(npm|pnpm|yarn|bun|deno|npx|make|just|task|mise|cargo|go|uv|poetry|pytest|ruff|tox|mvn|gradle|dotnet|mix|bundle|rake|composer|swift|flutter|cmake|bazel|pixi|python3?|shellcheck|eslint|prettier|golangci-lint|mypy|tsc|rspec|phpunit|ctest|xcodebuild|zig|sbt|(\.|bin)\/\S+)( |$)/;
/** A project's own tool, as in `shopctl test`. */
const PROJECT_PROGRAM = /^[a-z][\w-]* (test|lint|build|fmt|format|check)\b/;

/** A later word of a command is an argument, and does not name its task. */
const TASK_WORD_COUNT = 4;

/** "Code style" gives 2, "Troubleshooting" −2.2, and "Release checks" the sum of 1.3 and −2.2. */
function scoreHeading(heading: string): number {
  // "Testing and debugging" gets the higher of its two scores.
  const subjects = heading.split(/ (?:and|&) |[和与及]/);
  if (subjects.length > 1) return Math.max(...subjects.map(scoreHeading));
  if (ONE_KIND_OF_FILE.test(heading)) return -2.2;
  const text = stripHeadingDecoration(heading);
  const weights = HEADINGS.filter(({ words }) => words.test(text)).map(({ weight }) => weight);
  return Math.max(0, ...weights) + Math.min(0, ...weights);
}

/** "3) Tools" under "Adding a runner" is one step of a procedure, and has the procedure's score. */
export const isProcedureStep = (headings: readonly string[]): boolean =>
  /^(step )?\d{1,2}[.):] /i.test(headings.at(-1) ?? '') && scoreHeading(headings.at(-2) ?? '') < 0;

/**
 * Scores a heading path. Each ancestor counts less than its child, and much less against a child with a high score:
 * "Build commands" under "Debugging" are still build commands.
 */
export function scoreHeadings(headings: readonly string[]): number {
  const [own = 0, ...ancestors] = (isProcedureStep(headings) ? headings.slice(0, -1) : headings)
    .toReversed()
    .map(scoreHeading);
  const inherited = sumBy(ancestors.entries(), ([index, score]) => score * 0.6 ** (index + 1));
  return own + (own >= 1 ? Math.max(inherited, inherited / 3) : inherited);
}

/** Returns the indexes of the `ROUTINE_TASKS` that `body` gives a command for. */
export function findRoutineTasks(body: readonly string[]): number[] {
  const commands = listCommands(body).filter((command) => KNOWN_PROGRAM.test(command) || PROJECT_PROGRAM.test(command));
  return ROUTINE_TASKS.flatMap((task, index) =>
    commands.some((command) => task.test(command.split(' ').slice(0, TASK_WORD_COUNT).join(' '))) ? index : [],
  );
}

/** Scores text of `lineCount` lines. Orders raise the score. Trees, source code, feature lists and length lower it. */
export function scoreText(units: readonly TextUnit[], lineCount: number): number {
  const [prose, code] = [units.flatMap((unit) => unit.prose), units.flatMap((unit) => unit.code)];
  const toShare = (count: number) => count / Math.max(1, lineCount);
  const orderCount = prose.filter(isOrder).length;
  return (
    3 * toShare(orderCount) +
    (orderCount > 0 ? 0.5 : 0) -
    4 * toShare(code.filter(({ text }) => TREE_LINE.test(text)).length) -
    1.5 * toShare(code.filter(({ language }) => !SHELL.test(language) && language !== 'text').length) -
    1.2 * toShare(prose.filter((line) => FEATURE_LINE.test(line) && !isOrder(line)).length) -
    0.6 * Math.log2(Math.max(1, lineCount / 15))
  );
}
