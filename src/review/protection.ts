import { parseSentences } from '../markdown/sentences.js';
import { includesAudience } from '../model/audience.js';
import { getExpiry, type Entry, isActive, isOnDemand, isProtected, formatPriority } from '../model/entry.js';
import { isProhibition, isForbiddingLabel } from '../model/prohibition.js';
import { listTaskTypes } from '../model/route.js';
import { parseEntryPassage } from '../store/load/instructions.js';
import type { Store } from '../store/load/store.js';
import { groupBy, createLazyGetter, memoizeByIdentity } from '../util/collections.js';
import { truncateToLine } from '../util/text.js';
import { formatDateTime } from '../util/time.js';

interface RuleSentence {
  text: string;
  /** The text without emphasis, line wrapping and punctuation. */
  words: string;
  isRule: boolean;
}

const OBLIGES = /\b(must|always|required|mandatory|only)\b|必须|务必|必ず|반드시/i;

const EXCEPTION =
  /\b(except(ions?)?|unless|exempt|waived?|optional|allowed|permitted|acceptable|fine|ok(ay)?|(you|we) (may|can)|not apply|no longer)\b|n['’]t apply|除非|例外|除外|不适用|可以|ただし|除く|예외|제외/i;

const listEntrySentences = memoizeByIdentity((entry: Entry): RuleSentence[] =>
  parseEntryPassage(entry).blocks.flatMap(({ text: block, leadIn, headings }) => {
    // "Push to main" under "Never:" is another rule than under "Always:".
    const isForbidden = isForbiddingLabel(leadIn?.text ?? headings.at(-1) ?? '');
    return parseSentences(block).map(({ text }) => ({
      text,
      words: [
        isForbidden && !isProhibition(text) ? 'never' : '',
        ...(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []),
      ].join(' '),
      isRule: isForbidden || isProhibition(text) || OBLIGES.test(text),
    }));
  }),
);

/** Returns the sentences that forbid or require something, or all sentences of a `never_prune` entry that has none. */
function listGuardedSentences(entry: Entry): RuleSentence[] {
  const rules = listEntrySentences(entry).filter(({ isRule }) => isRule);
  return rules.length === 0 && entry.never_prune ? listEntrySentences(entry) : rules;
}

/** Compares entries by sentence, so that splitting or extending a protected entry raises no alert. */
export function compareProtection(base: Store, head: Store) {
  const tasks = listTaskTypes(base, head);
  const holders = createLazyGetter(() =>
    groupBy(
      head.entries
        .filter(isActive)
        .flatMap((entry) => listEntrySentences(entry).map(({ words }) => ({ words, entry }))),
      ({ words }) => words,
    ),
  );
  const listHolders = ({ words }: RuleSentence): Entry[] =>
    holders()
      .get(words)
      ?.map(({ entry }) => entry) ?? [];

  function listLoosenedFields(before: Entry, after: Entry): string[] {
    const [formerEnd, end] = [getExpiry(before, base.config), getExpiry(after, head.config)];
    return [
      after.priority < before.priority &&
        `lowered from ${formatPriority(before.priority)} to ${formatPriority(after.priority)}`,
      before.never_prune && !after.never_prune && 'lost `never_prune`',
      isOnDemand(after) && !isOnDemand(before) && 'no longer loaded in every session',
      end && end < (formerEnd ?? '~') && `now ends on ${formatDateTime(end)}`,
      !includesAudience({ ...after, priority: before.priority }, before, head.config, tasks) &&
        'narrowed to fewer readers or files',
    ].filter((weakening) => typeof weakening === 'string');
  }

  return {
    /** Whether `before` was protected, and its guarded sentences did not all move to equally protected entries. */
    isGuarded(before?: Entry): boolean {
      if (!before || !isActive(before) || !isProtected(before, base.config)) return false;
      const guarded =
        listGuardedSentences(before).length > 0 ? listGuardedSentences(before) : listEntrySentences(before);
      return !guarded.every((sentence) =>
        listHolders(sentence).some((other) => other.id !== before.id && listLoosenedFields(before, other).length === 0),
      );
    },
    listWeakenings(before: Entry, after: Entry): string[] {
      const isKept = (other: Entry) => other === after || listLoosenedFields(before, other).length === 0;
      const [lost] = listGuardedSentences(before).filter((sentence) => !listHolders(sentence).some(isKept));
      const verb = lost && listHolders(lost).length > 0 ? 'protects' : 'says';
      const oldWords = new Set(listEntrySentences(before).map(({ words }) => words));
      const exception = listEntrySentences(after).find(
        ({ text, words, isRule }) => !isRule && !oldWords.has(words) && EXCEPTION.test(text),
      );
      return [
        ...listLoosenedFields(before, after),
        ...(exception && !lost ? [`gained an exception: “${truncateToLine(exception.text)}”`] : []),
        ...(lost ? [`no longer ${verb} “${truncateToLine(lost.text)}”`] : []),
      ];
    },
  };
}
