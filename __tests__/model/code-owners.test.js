import { expect, test } from '@jest/globals';
import { parseCodeOwners } from '../../src/model/code-owners.js';

test.each([
  ['* @all', 'memories/a/b.yaml', ['@all']],
  ['*.yaml @a @org/team dev@example.invalid', 'memories/b.yaml', ['@a', '@org/team', 'dev@example.invalid']],
  ['/memories/ @a\n/memories/security/ @b', 'memories/security/x.yaml', ['@b']],
  ['/memories/security/ @b\n/memories/ @a', 'memories/security/x.yaml', ['@a']],
  ['* @a\n/memories/drafts/', 'memories/drafts/x.yaml', []],
  ['memories/* @a', 'memories/x.yaml', ['@a']],
  ['memories/* @a', 'memories/api/x.yaml', []],
  ['memories/** @a', 'memories/api/x.yaml', ['@a']],
  ['memories/**/* @a', 'memories/api/x.yaml', ['@a']],
  ['security/ @a', 'web/memories/security/x.yaml', ['@a']],
  ['/security/ @a', 'memories/security/x.yaml', []],
  ['/Memories/ @a', 'memories/x.yaml', []],
  ['/memories/[id]/ @a', 'memories/[id]/x.yaml', ['@a']],
  ['/team\\ rules/ @a', 'team rules/x.yaml', ['@a']],
  ['\uFEFF/memories/ @a # reviewers\r\n# * @b\r\n', 'memories/x.yaml', ['@a']],
  ['/memories/ @a\n!/memories/x.yaml\n/memories/ nobody', 'memories/x.yaml', ['@a']],
])('%j gives %s to %j', (text, path, expected) => {
  expect(parseCodeOwners(text)(path)).toEqual(expected);
});
