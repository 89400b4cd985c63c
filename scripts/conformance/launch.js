// How to start each agent's CLI for one prompt against a mock model at `baseUrl`.
export const PROMPT = 'memprune conformance prompt';

const API_KEY = 'mock-key';

/** Each function returns the CLI's arguments, its environment variables, and the files of its home directory. */
export const LAUNCHERS = {
  claude: ({ baseUrl }) => ({
    args: ['--print', PROMPT],
    env: { ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_API_KEY: API_KEY, DISABLE_AUTOUPDATER: '1' },
  }),

  codex: ({ baseUrl, directory }) => ({
    args: ['exec', PROMPT],
    env: { MOCK_KEY: API_KEY },
    homeFiles: {
      '.codex/config.toml': [
        'model_provider = "mock"',
        '[model_providers.mock]',
        'name = "mock"',
        `base_url = "${baseUrl}/v1"`,
        'env_key = "MOCK_KEY"',
        `[projects.${JSON.stringify(directory)}]`,
        'trust_level = "trusted"',
      ].join('\n'),
    },
  }),

  gemini: ({ baseUrl }) => ({
    // Without a model, the first request only selects one.
    args: ['--model', 'gemini-2.5-pro', '--prompt', PROMPT],
    env: { GOOGLE_GEMINI_BASE_URL: baseUrl, GEMINI_API_KEY: API_KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    homeFiles: {
      '.gemini/settings.json': JSON.stringify({
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      }),
    },
  }),

  copilot: ({ baseUrl, directory }) => ({
    args: ['--prompt', PROMPT],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${baseUrl}/v1`,
      COPILOT_PROVIDER_API_KEY: API_KEY,
      COPILOT_MODEL: 'gpt-4.1',
    },
    homeFiles: { '.copilot/config.json': JSON.stringify({ trustedFolders: [directory] }) },
  }),
};
