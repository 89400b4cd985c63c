import { toWordSet } from '../../util/sequences.js';

/** Maps package names and other spellings to a product key. */
const ALIASES = new Map(
  Object.entries({
    node: 'nodejs',
    postgres: 'postgresql',
    mongodb: 'mongo',
    go: 'golang',
    java: 'jdk openjdk',
    net: 'dotnet netsdk dotnetsdk',
    rust: 'rustc msrv',
    rails: 'rubyonrails',
    tailwindcss: 'tailwind',
    angular: '@angular/core',
    biome: '@biomejs/biome',
    nest: '@nestjs/core',
    sveltekit: '@sveltejs/kit',
    playwright: '@playwright/test',
    prisma: '@prisma/client',
    drizzle: 'drizzle-orm',
    reactquery: '@tanstack/react-query tanstackquery',
    tanstackrouter: '@tanstack/react-router',
    reactrouter: 'react-router-dom',
    mui: '@mui/material materialui',
    laravel: 'laravel/framework',
    symfony: 'symfony/framework-bundle',
    phpunit: 'phpunit/phpunit',
    springboot: 'spring-boot-starter-parent spring-boot-dependencies org.springframework.boot',
  }).flatMap(([key, names]) => names.split(' ').map((name) => [name, key] as const)),
);

/** Returns one key for a package and its names in prose: `next` and "Next.js" both give `next`. */
export function toProductKey(name: string): string {
  const lower = name.toLowerCase();
  // A Go module is named by its last segment: `github.com/gin-gonic/gin/v2` is Gin.
  const short = /^[\w-]+\.\w+\/(?:.*?\/)??([\w.-]+)(?:\/v\d+)?$/.exec(lower)?.[1] ?? lower;
  const plain = short.replace(/(?<=\w\w\w)\.?js$/, '').replace(/[^a-z\d]/g, '');
  return ALIASES.get(lower) ?? ALIASES.get(plain) ?? plain;
}

export const RUNTIMES = toWordSet(
  'node deno bun python go rust ruby php java net dart elixir erlang swift pnpm yarn npm',
);

/** Frameworks and tools whose name, in a text on code, means that package and nothing else. */
export const WELL_KNOWN_PRODUCTS =
  toWordSet(`react reactnative next vue nuxt svelte sveltekit angular astro remix solid express
  fastify hono koa nest electron expo typescript vite webpack rollup esbuild tsup parcel babel turbo lerna jest vitest
  mocha jasmine ava cypress playwright puppeteer storybook eslint prettier biome oxlint husky tailwindcss bootstrap mui
  prisma drizzle typeorm sequelize mongoose zod redux zustand jotai reactquery reactrouter tanstackrouter axios django
  flask fastapi streamlit pydantic sqlalchemy celery pytest mypy pyright ruff black flake8 isort pylint gin echo fiber
  cobra gorm tokio axum clap rails sidekiq rspec rubocop laravel symfony phpunit springboot kotlin phoenix ecto`);

/** A client library shares these names with a service, format or plain word, which stays when the library goes. */
export const SERVICE_NAMES = toWordSet(`redis postgres pg mysql sqlite sqlite3 mongodb neo4j elasticsearch kafka
  docker kubernetes openai anthropic ollama stripe supabase firebase sentry github gitlab slack graphql grpc protobuf mcp
  yaml toml json markdown html xml csv uuid http https websocket websockets jwt oauth oauth2 cors dotenv git ssh`);
