import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { estimateTokenCount } from 'tokenx';
import { Injector } from '../../src/inject/injector.js';
import { BudgetOverflowError, selectEntries } from '../../src/inject/select.js';
import { formatModelfileInstruction, buildSystemMessage } from '../../src/inject/prompt-format.js';
import { createMemorySnapshot } from '../../src/model/snapshot.js';
import { loadStore } from '../../src/store/load/store.js';

const NOW = Date.parse('2027-03-01');
const SEEDED = { seed: 20270301, numRuns: 200 };

const createTextArbitrary = (parts) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 12 }).map((some) => some.join(''));
const createStore = (list) =>
  loadStore(
    createMemorySnapshot({
      'memories/all.json': JSON.stringify(list.map((fields, at) => ({ key: `k${at}`, ...fields }))),
    }),
  );

test('no text can forge an anchor, pose as an entry or end a Modelfile instruction', () => {
  const fragments = [
    '【',
    '】',
    'SYSTEM_',
    'MEMORY_',
    'START',
    'END',
    'SYSTEM_MEMORY_',
    '【SYSTEM_MEMORY_END】',
    'ＥＮＤ',
  ];
  const hostile = createTextArbitrary([...fragments, '\u00AD', '\n', '\u2028', '- k9: ', '"', '""', 'Go. ']);
  return fc.assert(
    fc.property(hostile, hostile, hostile, fc.integer({ min: 30, max: 200 }), (content, title, system, budget) => {
      const store = createStore([{ content: `x${content}`, title: `x${title.replaceAll('\n', '')}` }]);
      const { block } = selectEntries(store, {}, NOW, { budget, count: estimateTokenCount });
      const seen = (text) => text.replaceAll('\u00AD', '').normalize('NFKC');
      const text = buildSystemMessage(system, block);
      expect(seen(text).match(/SYSTEM_MEMORY_(START|END)/g)).toEqual(
        block ? ['SYSTEM_MEMORY_START', 'SYSTEM_MEMORY_END'] : null,
      );
      expect(block.match(/^- k\d/gm)).toEqual(block ? ['- k0'] : null);
      expect(seen(formatModelfileInstruction(text)).slice('SYSTEM """'.length, -3)).not.toContain('"""');
    }),
    SEEDED,
  );
});

const sentences = createTextArbitrary([
  'Use tabs. ',
  'Never push to main. ',
  '测试必须通过。',
  'Run `make all`.\n',
  'and so on ',
]);
const entry = fc.record(
  {
    content: sentences,
    priority: fc.integer({ min: 0, max: 20 }),
    task_types: fc.constantFrom('code', 'docs'),
    target_users: fc.constantFrom('user-1', 'user-*'),
    target_models: fc.constant('small'),
  },
  { requiredKeys: ['content', 'priority'] },
);

test('a selection fits the budget, keeps never_prune entries whole and follows priority order', () => {
  const list = fc.array(
    fc.record({ content: sentences, priority: fc.nat(20), never_prune: fc.nat(9).map((n) => n === 0) }),
    { maxLength: 45 },
  );
  const counts = fc.constantFrom(estimateTokenCount, (text) => Math.ceil(text.length / 3));
  return fc.assert(
    fc.property(list, fc.nat(900), counts, (fields, budget, count) => {
      const store = createStore(fields);
      const neverPruneEntries = store.entries.filter(({ never_prune }) => never_prune);
      let selection;
      try {
        selection = selectEntries(store, {}, NOW, { budget, count });
      } catch (error) {
        expect(error).toBeInstanceOf(BudgetOverflowError);
        const alone = selectEntries({ ...store, entries: neverPruneEntries }, {}, NOW, { budget: Infinity, count });
        return alone.tokens > budget;
      }
      const { block, given, cut, overBudget, duplicates } = selection;
      expect(count(block)).toBeLessThanOrEqual(budget);
      expect(given.length + overBudget.length + duplicates.size).toBe(fields.length);
      expect(neverPruneEntries.filter((each) => each === cut || !given.includes(each))).toEqual([]);
      const lowest = Math.min(...given.filter(({ never_prune }) => !never_prune).map(({ priority }) => priority));
      return overBudget.every(({ priority }) => priority <= lowest);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test('a cached selection equals the uncached selection for the same requester', () => {
  const ending = fc.constantFrom(
    {},
    { active_until: '2027-03-01' },
    { active_until: '2027-02-01', keep_until: '2027-03-03' },
  );
  const list = fc.array(
    fc.tuple(entry, ending).map(([fields, end]) => ({ ...fields, ...end })),
    { maxLength: 8 },
  );
  const request = fc.record({
    task: fc.constantFrom(undefined, 'code', 'DOCS', 'unknown'),
    user: fc.constantFrom(undefined, 'user-1', 'user-2', 'guest'),
    model: fc.constantFrom(undefined, 'small', 'large'),
  });
  return fc.assert(
    fc.property(list, fc.array(fc.tuple(request, fc.nat(3)), { minLength: 10, maxLength: 20 }), (fields, requests) => {
      const store = createStore(fields);
      const injector = new Injector(store, new Map());
      return requests.every(([reader, days]) => {
        const now = NOW + days * 86_400_000;
        const fresh = selectEntries(store, reader, now, { budget: 414, count: estimateTokenCount });
        return injector.select(reader, now).selection.block === fresh.block;
      });
    }),
    { ...SEEDED, numRuns: 60 },
  );
});
