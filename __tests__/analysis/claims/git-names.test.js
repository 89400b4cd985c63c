// The two rules through the CLI, on real repositories.
import { expect, test } from '@jest/globals';
import { Repo, createRepo } from '../../support/repo.js';

const MEMORY = '# Shop\n\n## Carts\n\n- Call `loadCart` before a checkout.\n- We run Node 18.\n';
const CORRECTED = MEMORY.replace('loadCart', 'readCart').replace('18', '20');
const toFunction = (name) => `export function ${name}(id) {\n  return carts.get(id);\n}\n`;
const CHANGE = { 'src/cart.js': toFunction('readCart'), '.nvmrc': '20.11.1\n' };

const createShop = (memory = MEMORY, directory = '') =>
  createRepo({
    [`${directory}CLAUDE.md`]: memory,
    [`${directory}src/cart.js`]: toFunction('loadCart'),
    [`${directory}.nvmrc`]: '18\n',
  });

/** The change lies too far back to be among the recent commits. */
function createChangedShop(memory) {
  const repo = createShop(memory);
  const commit = repo.commit('Rename', CHANGE);
  for (let count = 0; count < 10; count++) repo.git('commit', '--quiet', '--allow-empty', '--message', 'More');
  return { repo, commit };
}

const listStale = (report) => report.findings.filter(({ rule }) => /^stale-(name|value)$/.test(rule));
const listFixes = (report) => listStale(report).map(({ fix }) => fix?.text);

function cloneRepo(repo, ...options) {
  repo.git('config', 'uploadpack.allowFilter', 'true');
  const clone = new Repo();
  clone.git('clone', '--quiet', ...options, `file://${repo.dir}`, '.');
  return clone;
}

test('audit says when a name went, and --fix keeps a BOM and line ends', () => {
  const toWindowsText = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const { repo, commit } = createChangedShop(toWindowsText(MEMORY));
  expect(listStale(repo.json('audit')).map(({ message }) => message)).toEqual([
    `\`loadCart\` became \`readCart\` in \`src/cart.js\`, in ${commit.slice(0, 7)} on 2027-03-01.`,
    'This says 18, but `.nvmrc` has `node` 20.11.1.',
  ]);
  repo.run('audit', '--fix');
  expect(repo.read()).toBe(toWindowsText(CORRECTED));
});

test('the evidence outlives an import', () => {
  const { repo } = createChangedShop();
  repo.ok('init', '--import');
  repo.commit('Adopt');
  expect(listStale(repo.json('check')).map(({ file }) => file.split('/')[0])).toEqual(['memories', 'memories']);
  repo.run('check', '--fix');
  expect(repo.read()).toContain('- Call `readCart` before a checkout.\n- We run Node 20.');
});

test('a review reports the change that makes a line untrue, and no later one', () => {
  const repo = createShop();
  repo.commit('Rename', CHANGE);
  expect(listFixes(repo.json('diff', 'HEAD^', 'HEAD'))).toEqual(['readCart', '20']);
  repo.commit('More', { 'src/cart.js': `${toFunction('readCart')}// more\n` });
  expect(listFixes(repo.json('diff', 'HEAD^', 'HEAD'))).toEqual([]);
});

test('a change that is not committed counts, in a project below the root too', () => {
  const repo = createShop(MEMORY, 'shop/').write({ 'shop/.memprune.yaml': 'max_lines: 200\n' });
  repo.write(Object.fromEntries(Object.entries(CHANGE).map(([path, text]) => [`shop/${path}`, text])));
  expect(listFixes(JSON.parse(repo.run('audit', '--format', 'json', { cwd: 'shop' }).stdout))).toEqual([
    'readCart',
    '20',
  ]);
});

test('a blobless clone finds all, and a shallow one less', () => {
  const { repo } = createChangedShop();
  expect(listFixes(cloneRepo(repo, '--filter=blob:none').json('audit'))).toEqual(['readCart', '20']);
  expect(listFixes(cloneRepo(repo, '--depth=1').json('audit'))).toEqual([]);
});

test('a name in a file that a sparse checkout leaves out is not gone', () => {
  const repo = createShop();
  repo.commit('Move', { 'src/cart.js': 'export {};\n', 'lib/cart.js': toFunction('loadCart') });
  repo.git('sparse-checkout', 'set', 'src');
  expect(listStale(repo.json('audit'))).toEqual([]);
});

test('a name is followed through the moves of its file', () => {
  const store = (name) => `export class ${name} {\n  items = new Map();\n  total = 0;\n  currency = 'EUR';\n}\n`;
  const menu = '<nav>\n  <a href="/">Home</a>\n</nav>\n';
  const repo = createRepo({
    'CLAUDE.md': 'Use `CartStore`, `UserStore` and `TopMenu`.\n',
    'src/CartStore.js': store('CartStore'),
    'src/users.js': `${toFunction('loadUser')}export class UserStore {}\n`,
    'src/TopMenu.vue': menu,
  });
  repo.git('mv', 'src/users.js', 'src/people.js');
  repo.git('mv', 'src/TopMenu.vue', 'src/MainMenu.vue');
  repo.commit('Move', { 'src/CartStore.js': null, 'src/BasketStore.js': store('BasketStore') });
  const removal = repo.commit('Remove', { 'src/people.js': toFunction('loadUser') });
  const found = Object.fromEntries(listStale(repo.json('audit')).map((each) => [each.message.split('`')[1], each]));
  expect([found.CartStore.fix.text, found.TopMenu.fix.text]).toEqual(['BasketStore', 'MainMenu']);
  expect(found.UserStore.message).toContain(`it left \`src/people.js\` in ${removal.slice(0, 7)}`);
});
