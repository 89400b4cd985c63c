import { addJsonSetting } from './json-settings.js';

export const SETTINGS_FILE = '.claude/settings.json';

const HOOK_CALL = 'memprune hit --hook';

// The hook prints nothing and always exits with 0, also where memprune is not installed.
const COMMAND = `PATH="$CLAUDE_PROJECT_DIR/node_modules/.bin:$PATH" ${HOOK_CALL} >/dev/null 2>&1 || true`;
const TIMEOUT_SECONDS = 20;

/** Returns the `text` of Claude Code's settings with the SessionEnd hook appended, or undefined if it has the hook. */
export function addSessionHook(text = ''): string | undefined {
  if (text.includes(HOOK_CALL)) return undefined;
  const matcherGroup = { hooks: [{ type: 'command', command: COMMAND, timeout: TIMEOUT_SECONDS }] };
  return addJsonSetting(SETTINGS_FILE, text, ['hooks', 'SessionEnd', -1], matcherGroup);
}
