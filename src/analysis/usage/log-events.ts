import { isRecord } from '../../store/load/fields.js';

/** A model's message, a shell command or another tool call. `file` is the call's target, if known. */
export interface AgentAction {
  kind: 'said' | 'ran' | 'called';
  text: string;
  file?: string;
  /** The working directory, if it differs from the session's. */
  cwd?: string;
}

/** The entries that `inject` or `serve` returned. `named` are the keys that the request asked for. */
export interface InjectionEvent {
  kind: 'injected';
  task: string;
  keys: string[];
  named: string[];
}

export interface LogLine {
  /** NaN if the record has no timestamp. */
  time: number;
  /** The session's working directory from this record on. */
  cwd?: string;
  events: (AgentAction | InjectionEvent)[];
}

/** The `type` of a line in the audit log of `inject` and `serve`. */
export const INJECTION_TYPE = 'memprune.inject';

/** A line that contains none of these strings is skipped without parsing. Most of a log is tool output. */
export const LOG_LINE_MARKERS = [
  '"assistant"',
  '_call"',
  '"item_completed"',
  '"session_meta"',
  '"turn_context"',
  INJECTION_TYPE,
];

type Fields = Record<string, unknown>;

const toFields = (value: unknown): Fields => (isRecord(value) ? value : {});
const toText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const toTextList = (value: unknown): string[] => [value].flat().flatMap((each) => toText(each) ?? []);

function tryParseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Joins all the strings in a tool's `input`. */
function flatten(input: unknown, depth = 0): string {
  if (typeof input === 'string') return input;
  if (typeof input !== 'object' || input === null || depth > 8) return '';
  return Object.values(input)
    .map((value) => flatten(value, depth + 1))
    .join(Array.isArray(input) ? ' ' : '\n');
}

/**
 * Parses one line of a Claude Code, Codex or audit log. Other record types yield no events, because they quote the
 * memory, prompts and tool results. Invalid JSON yields none either.
 */
export function parseLogLine(line: string): LogLine {
  const record = toFields(tryParseJson(line));
  const payload = toFields(record.payload);
  const time = Date.parse(toText(record.timestamp ?? record.time) ?? '');
  switch (record.type) {
    case 'assistant':
      return { time, cwd: toText(record.cwd), events: parseMessageActions(toFields(record.message).content) };
    case 'session_meta':
    case 'turn_context':
      return { time, cwd: toText(payload.cwd), events: [] };
    case 'response_item':
      return { time, events: parseCodexRequests(payload) };
    case 'event_msg':
      return { time, events: payload.type === 'item_completed' ? parseCodexResults(toFields(payload.item)) : [] };
    case INJECTION_TYPE: {
      const [keys, named] = [toTextList(record.keys), toTextList(record.named)];
      return { time, events: [{ kind: 'injected', task: toText(record.task) ?? '', keys, named }] };
    }
    default:
      return { time, events: [] };
  }
}

function parseMessageActions(content: unknown): AgentAction[] {
  if (typeof content === 'string') return [{ kind: 'said', text: content }];
  return [content]
    .flat()
    .map(toFields)
    .flatMap(({ type, text, input }): AgentAction[] => {
      if (type === 'tool_use') return [parseToolCall(input)];
      return type === 'text' || type === 'output_text' ? [{ kind: 'said', text: flatten(text) }] : [];
    });
}

function parseToolCall(input: unknown): AgentAction {
  const fields = toFields(input);
  const words = toTextList(fields.command ?? fields.cmd);
  if (words.length === 0) return { kind: 'called', text: flatten(input), file: toText(fields.file_path) };
  // In ["bash", "-lc", "make"], the script is the last word.
  const script = /^-\w*c$/.test(words[1] ?? '') ? words.slice(2) : words;
  return { kind: 'ran', text: script.join(' '), cwd: parseDirectoryUrl(toText(fields.cwd ?? fields.workdir)) };
}

/** `file:///C:/my%20app` is `C:/my app`. */
function parseDirectoryUrl(rawValue: string | undefined): string | undefined {
  if (!rawValue?.startsWith('file://')) return rawValue;
  const path = rawValue.replace(/^file:\/\/(\/(?=\w:))?/, '');
  return path.replace(/(%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString());
}

function parseCodexRequests({ type, role, name, content, input, action, arguments: json }: Fields): AgentAction[] {
  if (type === 'message') return role === 'assistant' ? parseMessageActions(content) : [];
  if (type === 'function_call') return [parseToolCall(tryParseJson(flatten(json)))];
  if (type === 'local_shell_call') return [parseToolCall(action)];
  if (type !== 'custom_tool_call') return [];
  // The input of `exec` is JavaScript source, so newlines in a script are escaped.
  const unescapeSource = (source: string) =>
    source.replace(/\\(.)/g, (_, letter: string) => ('nrt'.includes(letter) ? '\n' : letter));
  const text = name === 'exec' ? unescapeSource(flatten(input)) : flatten(input);
  // Split a patch by file, because changes to memory files do not count as hits.
  return text
    .split(/^(?=\*\*\* \w+ File: )/m)
    .map((part) => ({ kind: 'called', text: part, file: /^\*\*\* \w+ File: (.*)/.exec(part)?.[1] }));
}

/** Returns the commands that were executed. An `exec` script may build its commands at run time. */
function parseCodexResults(item: Fields): AgentAction[] {
  if (item.type === 'CommandExecution') return [parseToolCall({ command: item.command, cwd: item.cwd })];
  if (item.type !== 'FileChange') return [];
  return Object.entries(toFields(item.changes)).map(([file, change]) => ({
    kind: 'called',
    file,
    text: `${file}\n${flatten(change)}`,
  }));
}
