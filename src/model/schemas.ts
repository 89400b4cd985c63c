// The JSON Schemas that ship with the package. The types and the validators are derived from them.
// A `title` completes "it must be ..." in error messages; a `description` is the editor's help text.

export const DATE_TIME_PATTERN = '^\\d{4}-\\d\\d-\\d\\d';

const text = { type: 'string', title: 'text', pattern: '\\S' } as const;
const line = { type: 'string', title: 'one line of text', pattern: '^[^\\r\\n]+$' } as const;
const flag = { type: 'boolean', title: 'true or false' } as const;
const count = { type: 'integer', minimum: 0, maximum: 1e9, title: 'a whole number' } as const;
const positive = { ...count, minimum: 1, title: 'a whole number from 1 up' } as const;
const percent = { type: 'integer', minimum: 1, maximum: 100, title: 'a whole number from 1 to 100' } as const;
const days = { type: 'integer', minimum: 1, maximum: 36500, title: 'a number of days from 1 to 36500' } as const;
const dateTime = {
  type: 'string',
  pattern: DATE_TIME_PATTERN,
  title: 'a real date with the year first, such as 2026-04-03, or a timestamp',
} as const;
const key = {
  type: 'string',
  pattern: '^[\\p{L}\\p{M}\\p{N}_.-]{1,200}$',
  title: 'up to 200 letters, digits, "-", "_" or "."',
} as const;
const priority = {
  title: 'low, medium, high or a whole number from 0 to 100',
  anyOf: [{ enum: ['low', 'medium', 'high'] }, { type: 'integer', minimum: 0, maximum: 100 }],
} as const;
const createListSchema = <const Item>(items: Item) =>
  ({ type: 'array', items, title: 'a value or a list of values' }) as const;
const createMapSchema = <const Value>(additionalProperties: Value) =>
  ({ type: 'object', additionalProperties, title: 'a map of names to values' }) as const;
const createObjectSchema = <const Properties>(properties: Properties) =>
  ({ type: 'object', properties, additionalProperties: false, title: 'a map of fields' }) as const;

export const entrySchema = {
  ...createObjectSchema({
    key: { ...key, description: "Identity, compared without case. Defaults to the name of the entry's own file." },
    id: { ...key, description: 'Another name for key.' },
    content: { ...text, description: 'Markdown that the agent reads.' },
    title: { ...line, description: 'Its heading. An entry with no title is a bullet.' },
    section: {
      ...createListSchema(line),
      maxItems: 12,
      title: 'a heading or a list of up to 12',
      description: 'The heading, or list of headings, above it.',
    },
    bullet: { ...flag, description: 'Set false to write an entry with no title as it is, not as a bullet.' },
    heading_style: {
      ...createListSchema({
        type: 'string',
        pattern: '^(#{1,6}|=+|-+)$',
        title: 'one to six "#", or a row of "=" or "-"',
      }),
      description: 'How each heading of section and title is written. Default: "##", "###" and so on.',
    },
    load: {
      enum: ['always', 'on-demand'],
      title: 'always or on-demand',
      description: 'on-demand puts it in a topic file that a pointer links. always keeps prune from moving it.',
    },
    when: { ...line, description: 'When to read it, for its pointer, such as "Before a release".' },
    topic: {
      type: 'string',
      pattern: '^[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_-]{0,79}$',
      title: 'up to 80 letters, digits, "-" or "_"',
      description: 'The name of its topic file, without .md. Default: from its top-level section.',
    },
    load_with: {
      ...createListSchema(line),
      description: 'Directories or globs beside which an on-demand entry loads by itself too.',
    },
    why: { ...text, description: 'The reason, for reviewers. Never sent to the agent.' },
    description: { ...text, description: 'Another name for why.' },
    source: { ...line, description: "Where the rule came from, such as a comment's URL." },
    priority: { ...priority, description: 'low = 5, medium = 10 (default), high = 15.' },
    status: {
      enum: ['active', 'archived', 'expired', 'superseded'],
      title: 'active, archived, expired or superseded',
      description: 'Anything but active retires the entry.',
    },
    archived: { ...flag, description: 'True means status: archived.' },
    disabled: { ...flag, description: 'Off at once, left in place, never pruned.' },
    never_prune: { ...flag, description: 'A red line: it cannot end, be superseded or be retired.' },
    active_until: { ...dateTime, description: 'Its last day (UTC) or moment.' },
    temporary: { ...flag, description: 'Ends temp_expire_days after created_at.' },
    keep_until: { ...dateTime, description: 'Nothing expires or prunes the entry before this day.' },
    supersedes: { ...createListSchema(key), description: 'Keys that this entry replaces.' },
    scope: {
      ...createListSchema(line),
      description: 'global (default), or the directories, globs or modules where it applies.',
    },
    task_types: { ...createListSchema(line), description: 'The tasks it applies to. Default: all.' },
    target_users: { ...createListSchema(line), description: 'Canary: only for these users, and in no generated file.' },
    target_models: {
      ...createListSchema(line),
      description: 'Canary: only for these models, and in no generated file.',
    },
    version: { ...count, description: "What a task type's min_version gates on. Default: 1." },
    created_at: { ...dateTime, description: 'When it was written.' },
    updated_at: { ...dateTime, description: 'When it last changed.' },
    last_hit_at: { ...dateTime, description: 'When it was last used.' },
    archived_at: { ...dateTime, description: 'When it was retired.' },
    archived_reason: { ...text, description: 'Why it was retired.' },
    archived_from: { ...text, description: 'The file it came from, with "#" and its place if that held several.' },
    archived_fingerprint: { ...line, description: 'Stands for the entry as the prune that retired it saw it.' },
    cut_from: { ...line, description: 'For an archived line: the key of its entry, "#" and its line there.' },
    cut_after: { ...line, description: 'For an archived line: the line that stood above it.' },
    declined: {
      ...createListSchema(line),
      description: 'Stands for proposals that a reviewer declined, so that they do not return.',
    },
    superseded_by: { ...key, description: 'The entry that replaced it.' },
    expect: { ...createListSchema(line), description: 'Patterns that an answer which follows the entry matches.' },
    reject: {
      ...createListSchema(line),
      description: "Patterns that neither such an answer nor a line added within the entry's scope may match.",
    },
    ignore: { ...createListSchema(line), description: 'Accepted warnings: "rule" or "rule:subject".' },
  }),
  required: ['content'],
} as const;

/** What may stand beside the `memories` list of a file. */
export const collectionSchema = createObjectSchema({
  version: text,
  name: text,
  description: text,
  memories: { type: 'array', title: 'a list of entries' },
  vendored: {
    ...createObjectSchema({
      source: line,
      commit: line,
      committed_at: line,
      never_prune_priority: count,
      checksum: line,
    }),
    required: ['source', 'commit', 'committed_at', 'never_prune_priority', 'checksum'],
  },
});

export const configSchema = createObjectSchema({
  name: { ...line, description: "The store's name." },
  description: { ...text, description: 'What the store is for.' },
  memories_dir: { ...line, description: 'The directory of the entries. Default: memories.' },
  archive_dir: { ...line, description: 'The directory of retired entries. Default: archive, inside memories_dir.' },
  topics_dir: { ...line, description: 'The directory of topic files. Default: topics, inside memories_dir.' },
  core_file: {
    ...line,
    description: 'An optional file of hand-written text that comes first in generated files and is never pruned.',
  },
  targets: {
    ...createListSchema(line),
    description:
      'The agents to write for, or paths that end in .md. Default: claude, or agents if there is an AGENTS.md and no CLAUDE.md.',
  },
  order: {
    enum: ['priority', 'path'],
    title: 'priority or path',
    description: 'The order of generated entries: priority, or path to keep the order of an imported file.',
  },
  max_active_entries: { ...count, description: 'Budget of entries that are always loaded. Default: 50.' },
  max_lines: {
    ...count,
    description:
      'Budget of lines that an agent always loads, without blank lines and comments. It also applies to each nested file. Setting it or max_tokens lets a prune move hand-written sections. Default: 300.',
  },
  max_tokens: { ...count, description: 'Budget of tokens that an agent always loads. Default: 6000.' },
  regenerate: {
    enum: ['pr', 'merge', 'never'],
    title: 'pr, merge or never',
    description:
      'When generated files are committed: on the pr, after the merge, or never. With merge, local commands leave them alone too. Default: pr.',
  },
  extends: {
    ...createListSchema(line),
    description: 'Shared stores to inherit entries from, as owner/repo@ref or GIT_URL#ref.',
  },
  dashboard: { ...flag, description: 'Whether the Action keeps a dashboard issue. Default: true.' },
  exclude: { ...createListSchema(line), description: 'Instruction files, directories or globs that are not checked.' },
  hit_window_days: {
    ...days,
    description: 'How many days an entry may go unused, and a reviewer can postpone its expiry. Default: 30.',
  },
  temp_expire_days: { ...days, description: 'How many days a temporary entry lasts. Default: 7.' },
  never_prune_priority: { ...priority, description: 'Entries from this priority up are protected. Default: high.' },
  max_prune_per_run: {
    ...count,
    description:
      'The most entries that one prune archives by inference. Expiries and moves are not capped. Default: 20.',
  },
  task_types: {
    ...createMapSchema(
      createObjectSchema({ min_priority: priority, keys: createListSchema(line), min_version: count }),
    ),
    description:
      'The min_priority, keys and min_version by which each task type selects among entries that name no task type.',
  },
  models: {
    ...createMapSchema(
      createObjectSchema({
        context_tokens: { ...count, description: "The model's context. Default: 4096." },
        memory_percent: { ...percent, description: 'The share for the system text and the memory. Default: 15.' },
        system_tokens: { ...count, description: "The least that is set aside for the caller's text. Default: 200." },
        tokenizer: { ...line, description: "The model's tokenizer.json, in the repository. Default: an estimate." },
      }),
    ),
    description: 'The budget of inject and serve, by model name, wildcard or "default".',
  },
  fuse: {
    ...createObjectSchema({
      bad_outputs: {
        ...positive,
        description: 'The number of consecutive bad outputs that demote an entry. Default: 3.',
      },
      seconds: { ...positive, description: 'How long the entry stays at priority 0. Default: 3600.' },
    }),
    description: 'When serve demotes an entry that is behind bad outputs.',
  },
  rules: {
    ...createMapSchema({ enum: ['error', 'warning', 'off'], title: 'error, warning or off' }),
    description: 'The severity of each rule: error, warning or off.',
  },
});

export const hitFileSchema = {
  ...createObjectSchema({ from: dateTime, to: dateTime, hits: createMapSchema(dateTime) }),
  required: ['to'],
} as const;
