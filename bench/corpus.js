// Seeded stores of varied, real-looking rules, in memprune's form and in each peer's.
import { stringify } from 'yaml';

const splitWords = (text) => text.trim().split(/\s+/);
const AREAS = splitWords(`billing search auth checkout catalog reports mobile admin gateway ledger inbox profile media
  scheduler audit pricing shipping reviews onboarding exports webhooks sessions payroll inventory maps chat`);
const THINGS =
  splitWords(`handler migration fixture query worker component schema endpoint hook cache index template token
  queue metric flag adapter snapshot route model form job policy client event stream report parser widget`);
const VERBS =
  splitWords(`validate log retry document review cache version sanitise batch paginate encrypt measure isolate
  rename wrap mock register translate throttle archive sign compress lint profile`);
const QUALITIES = splitWords(`public new failing slow shared external nested legacy generated optional large async
  internal nightly cached remote temporary critical`);
const CONDITIONS = [
  'before merging',
  'after a deploy',
  'in CI',
  'during an incident',
  'on start-up',
  'when tests fail',
  'for each tenant',
  'in staging',
];
const CHINESE = [
  splitWords('提交前 发布后 在测试环境 每次迁移时 合并之前'),
  splitWords('必须校验 应当记录 需要重试 请先检查 务必加密'),
  splitWords('订单接口 用户会话 缓存索引 支付回调 消息队列 报表任务'),
];

function createRandom(seed) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return { next, pick: (items) => items[Math.floor(next() * items.length)] };
}

export const getSourcePath = (n) =>
  `src/${AREAS[n % AREAS.length]}/part${Math.floor(n / 500)}/${THINGS[n % THINGS.length]}${n}.ts`;

const capitalize = (text) => text[0].toUpperCase() + text.slice(1);

/** Rules name only the first files and their functions, which every generated repository has. */
export const MIN_FILE_COUNT = 200;
const FUNCTIONS_IN_FILE = 5;

const getFunctionName = (n) =>
  VERBS[n % VERBS.length] +
  capitalize(AREAS[Math.floor(n / VERBS.length) % AREAS.length]) +
  capitalize(THINGS[Math.floor(n / VERBS.length / AREAS.length) % THINGS.length]);

/** About 700 bytes of code. */
export const generateSource = (n, version = 0) =>
  Array.from({ length: FUNCTIONS_IN_FILE }, (_, at) => {
    const name = getFunctionName(n * FUNCTIONS_IN_FILE + at) + (n < MIN_FILE_COUNT ? '' : `Part${n}`);
    return `export function ${name}(items, limit = ${version + at}) {\n  return items.filter((item) => item.size <= limit).map(({ id }) => id);\n}\n`;
  }).join('\n');

export function generateRules(count, seed = 1) {
  const { next, pick } = createRandom(seed);
  const name = () => getFunctionName(Math.floor(next() * MIN_FILE_COUNT * FUNCTIONS_IN_FILE));
  const subject = () => `${pick(QUALITIES)} ${pick(AREAS)} ${pick(THINGS)}`;
  const forms = [
    () => `${capitalize(pick(VERBS))} every ${subject()} ${pick(CONDITIONS)}.`,
    () => `Never ${pick(VERBS)} a ${subject()} without a ${pick(THINGS)}.`,
    () => `Prefer \`${name()}\` over \`${name()}\` for a ${subject()}.`,
    () => `The ${subject()} lives in \`${getSourcePath(Math.floor(next() * MIN_FILE_COUNT))}\`.`,
    () => `Run \`npm run test:${pick(AREAS)}\` after changing a ${subject()}.`,
    () => `Keep a ${subject()} under ${10 * Math.ceil(next() * 50)} lines, and ${pick(VERBS)} it ${pick(CONDITIONS)}.`,
    () => `${CHINESE.map(pick).join('')}，见 \`${name()}\`。`,
  ];
  return Array.from({ length: count }, (_, n) => {
    const sentences = Array.from({ length: 1 + Math.floor(next() * 3) }, () => pick(forms)());
    return {
      key: `${pick(VERBS)}-${pick(THINGS)}-${n}`,
      section: capitalize(pick(AREAS)),
      priority: pick(['low', 'medium', 'medium', 'medium', 'high']),
      created_at: '2026-06-01',
      content: next() < 0.2 ? `${sentences.map((sentence) => `- ${sentence}`).join('\n')}\n` : sentences.join(' '),
    };
  });
}

/** Of every ten entries, one has ended and one has not been used for months. */
export const generateAgedRules = (count, seed) =>
  generateRules(count, seed).map((rule, n) => ({
    ...rule,
    ...(n % 10 === 1 && { active_until: '2026-12-01' }),
    ...(n % 10 === 2 && { last_hit_at: '2026-07-01' }),
  }));

export const toEntryFiles = (list) =>
  list.map((rule) => [`memories/${rule.section.toLowerCase()}/${rule.key}.yaml`, stringify(rule)]);

export const toRulesyncFiles = (list) =>
  list.map(({ key, content }) => [`.rulesync/rules/${key}.md`, `---\nroot: true\ntargets: ["*"]\n---\n${content}\n`]);

export const toRulerFiles = (list) => list.map(({ key, content }) => [`.ruler/${key}.md`, `${content}\n`]);

export const toMarkdown = (list) =>
  `# Rules\n\n${list.map(({ key, content }) => `## ${key}\n\n${content.trim()}\n`).join('\n')}`;

export const generateCodeFiles = (count) => [
  [
    'package.json',
    JSON.stringify({ name: 'shop', scripts: Object.fromEntries(AREAS.map((area) => [`test:${area}`, 'jest'])) }),
  ],
  ...Array.from({ length: count }, (_, n) => [getSourcePath(n), generateSource(n)]),
];
