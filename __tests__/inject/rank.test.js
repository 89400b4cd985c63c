import { expect, test } from '@jest/globals';
import { applyFuseTrips } from '../../src/inject/fuse.js';
import { extractNamedKeys } from '../../src/inject/named-keys.js';
import { rankEntries } from '../../src/inject/rank.js';
import { NOW, loadStoreFromFiles } from '../support/core.js';

test.each([
  ['// MEM: use-pnpm, API_style', ['use-pnpm', 'api_style']],
  ['x = 1  # MEM: a.b explains it.\r\n-- MEM: c.', ['a.b', 'c']],
  ['/**\n * MEM: 命名\n */', ['命名']],
  ['<!-- MEM: a--> /*MEM:b*/', ['a', 'b']],
  ['MEM: 512', []],
  ['// MAX_MEM: 512', []],
])('%j names %j', (text, keys) => {
  expect(extractNamedKeys(text)).toEqual(keys);
});

test('a named entry hides the one that it replaces, and a tripped one ranks after on-demand entries', () => {
  const list = [
    { key: 'old', content: 'Knock.' },
    { key: 'tripped', content: 'Shout.', priority: 12 },
    { key: 'moved', content: 'Wave.', load: 'on-demand' },
    { key: 'new', content: 'Ring.', supersedes: 'old', task_types: 'visit' },
  ];
  const store = loadStoreFromFiles({ 'memories/all.json': JSON.stringify(list) });
  const entries = applyFuseTrips(store, [{ entry: store.entries[1] }]);
  expect(rankEntries({ ...store, entries }, { named: ['new'] }, NOW).map(({ key }) => key)).toEqual([
    'new',
    'moved',
    'tripped',
  ]);
});
