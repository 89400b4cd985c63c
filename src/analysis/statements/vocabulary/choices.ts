/**
 * Mutually exclusive alternatives, one family per line: `topic words: one | another, its synonym | a third`. Topic
 * words are ignored in comparisons, so "install dependencies with pnpm" conflicts with "use yarn". Each word belongs
 * to one family.
 */
export const TOOLS = `
  package manager install dependency script javascript node: npm | pnpm | yarn | bun
  package manager install dependency python virtual environment: pip | poetry | uv | pipenv | conda | pdm | hatch
  build dependency java: maven, mvn | gradle | bazel | sbt
  build system: cmake | meson | autotools
  dependency manager package: cocoapods | swift package manager, spm, swiftpm | carthage
  bundler bundle build: webpack | vite | rollup | esbuild | parcel | turbopack | rspack
  task runner: turborepo | nx | lerna
  test runner unit: jest | vitest | mocha | jasmine | ava
  test runner unit python: pytest | unittest | nose
  test runner unit: junit | testng | spock
  test runner unit: rspec | minitest
  test runner unit: xunit | nunit | mstest
  test runner unit: phpunit | pest
  test e2e web: playwright | cypress | selenium | puppeteer | webdriverio
  mock: mockito | mockk | easymock
  format lint: prettier | biome | dprint
  format lint python: black | ruff | yapf | autopep8
  lint python: flake8 | pylint
  typecheck type validate: mypy | pyright | pyre
  state global client store: redux, redux toolkit | zustand | mobx | jotai | recoil | pinia | vuex
  state: riverpod | bloc | getx
  fetch server state: tanstack query, react query | swr | rtk query
  http request client call api: axios | ky | superagent
  http request client call python: httpx | aiohttp | urllib
  http request client call: okhttp | resttemplate | webclient | feign, openfeign
  validate schema: zod | yup | joi | valibot | ajv | superstruct
  model validate: pydantic | dataclass | attrs | marshmallow
  date timestamp: moment.js, momentjs | day.js, dayjs | date fns | luxon
  orm database access query: prisma | drizzle | typeorm | sequelize | knex | kysely | mongoose
  orm database access query: mybatis, mybatis plus | jpa, hibernate | jooq
  orm database access query: sqlalchemy | peewee | tortoise | sqlmodel
  orm database access query: gorm | sqlx | sqlc | diesel
  migrate database: flyway | liquibase
  database primary: postgresql, postgres | mysql | sqlite | mongodb, mongo | mariadb | dynamodb | sql server
  queue message broker: kafka | rabbitmq | rocketmq | sqs | nats | pulsar
  task queue background: celery | rq | dramatiq | sidekiq | resque | bullmq
  styles css component: tailwind, tailwindcss, tailwind css | css modules | styled components | emotion | vanilla extract
  styles css preprocessor: sass, scss | less | stylus
  ui component: material ui, mui | ant design, antd, ant design vue | chakra, chakra ui | shadcn, shadcn/ui, shadcn ui | element plus, element ui | vuetify | mantine | naive ui | bootstrap | vant
  ui frontend: react | vue | angular | svelte | solidjs
  ui view screen: swiftui | uikit
  ui view screen: jetpack compose | xml layout
  web backend api server: express | fastify | koa | hono | nestjs
  web backend api server: django | flask | fastapi
  router http web: gin | chi | fiber | gorilla mux
  web: axum | actix, actix web | rocket
  forms: react hook form | formik
  chart: echarts | chart.js | recharts | highcharts | d3
  icon: lucide | heroicons | font awesome, fontawesome
  log: winston | pino | bunyan
  log: logback | log4j, log4j2
  log: zap | logrus | zerolog | slog
  log: loguru | structlog
  json serialize parse: jackson | gson | fastjson | moshi
  inject dependency: hilt | koin | dagger
  chart plot: matplotlib | plotly | seaborn | altair | bokeh
  document site: sphinx | mkdocs | docusaurus | vitepress
  cache: redis | memcached
  deploy: argo cd, argocd | flux | spinnaker
  error track monitor: sentry | rollbar | bugsnag
  proxy web server: nginx | caddy | traefik
  dependency edit bump: dependabot | renovate
  hook git precommit: husky | lefthook
  mobile app: flutter | react native | taro | uni app, uniapp
  desktop app: electron | tauri
  search: elasticsearch | opensearch | meilisearch | algolia | solr
  orchestrate pipeline: airflow | dagster | prefect
  version manager node: nvm | fnm | volta | asdf | mise
  dataframe: pandas | polars
  model: pytorch | tensorflow | jax
  runtime async: tokio | async std
  ci: github actions | gitlab ci | circleci | jenkins | travis
  infrastructure: terraform | pulumi | cloudformation | cdk
  host deploy cloud: aws | gcp, google cloud | azure | vercel | netlify | heroku | fly.io
  issue track tracker: jira | linear | github issues
  hash password: bcrypt | argon2, argon2id | scrypt | pbkdf2 | md5
  module javascript: esm, es modules, ecmascript modules | commonjs, cjs
  indent: tab, 制表符 | space, 空格
  quote string literal: single quote, 单引号 | double quote, 双引号
  line ending newline: lf | crlf
  encoding: utf 8, utf8 | gbk | utf 16 | latin 1
  merge pr branch commit: squash, squash merge, squash and merge, 压缩合并 | merge commit | rebase merge, rebase and merge
  license: mit | apache | gpl | bsd | agpl
  version: semver, semantic versioning, 语义化版本 | calver, calendar versioning
  language spelling english: british english, british, uk english | american english, american, us english`;

/** Alternatives that conflict only when both statements say what they apply to. Opposites belong here too. */
export const MANNERS = `
  : camelcase, camel case, lowercamelcase, lower camel case, 小驼峰, 驼峰 | pascalcase, pascal case, uppercamelcase, upper camel case, 大驼峰 | snake_case, snake case, underscore, 下划线, 蛇形 | kebab case, dash case, hyphen, 短横线, 中划线, 连字符 | upper_snake_case, screaming_snake_case, upper snake case, screaming snake case, constant_case, upper_case, 大写下划线
  letter: lowercase, lower case, 小写 | uppercase, upper case, all caps, capitalize, capitalise, 大写 | title case | sentence case
  language: english, 英文, 英语, 英語 | chinese, simplified chinese, 中文, 简体中文, 汉语 | traditional chinese, 繁体中文 | japanese, 日文, 日语, 日本語 | korean | german | french | spanish | portuguese | russian
  format: json | yaml, yml | toml | xml | csv | parquet | avro | protobuf | plain text, plaintext, 纯文本
  api: rest, restful | graphql | grpc | trpc | soap
  timezone: utc | local time, local timezone, 本地时间, 本地时区 | beijing time, 北京时间, 东八区
  format: iso 8601, rfc 3339 | unix timestamp, epoch, unix epoch
  id: uuid, uuids | ulid | auto increment, autoincrement, 自增 | snowflake, 雪花, 雪花算法
  : cursor, keyset, 游标 | offset, 偏移量
  mood tense: imperative, 祈使句 | past tense, 过去式
  : google style | numpy style, numpydoc | sphinx style, restructuredtext
  : function component, functional component, 函数组件, 函数式组件 | class component, 类组件
  : composition api, 组合式 | options api, 选项式
  : named export, 具名导出, 命名导出 | default export, 默认导出
  : arrow function, 箭头函数 | function declaration, function keyword, 函数声明
  : constructor injection, 构造器注入, 构造函数注入 | field injection, 字段注入 | setter injection
  : soft delete, 软删除, 逻辑删除 | hard delete, 硬删除, 物理删除
  : localstorage, local storage | sessionstorage | cookie
  : server side, ssr | client side, csr
  : absolute, 绝对路径, 绝对导入 | relative, 相对, 相对路径
  noun: singular, 单数 | plural, 复数
  : parallel, concurrently, 并行 | serial, serially, sequential, one at a time, 串行
  : synchronous | async, asynchronous, non blocking, 异步
  : mutable, 可变 | immutable, frozen, 不可变
  : stateful, 有状态 | stateless, 无状态
  : eager, eagerly, 预加载, 立即加载 | lazy, lazily, on demand, 懒加载, 延迟加载, 按需
  : automatic, automatically, auto, automated, 自动 | manual, manually, by hand, hand, 手动, 手工, 人工
  : concise, short, brief, terse, succinct, minimal, 简洁, 简短, 精简, 简明, 简要 | verbose, long, detailed, thorough, in detail, lengthy, elaborate, 详细, 详尽
  : ascending, oldest first, 升序, 正序 | descending, newest first, 降序, 倒序
  : top, 顶部 | bottom, 底部, 末尾
  : same line, 同一行 | next line, own line, new line, 另起一行
  : optimistic, 乐观 | pessimistic, 悲观
  : static, 静态 | dynamic, 动态
  : strict, 严格模式 | loose, lenient, relaxed, 宽松
  : explicit | implicit, inferred, 隐式
  : formal, 正式 | informal, casual, 口语化
  : case sensitive, 区分大小写 | case insensitive
  : inclusive | exclusive
  : opt in | opt out
  : shallow, 浅 | deep, 深
  theme: dark, 深色, 暗色 | light, 浅色, 亮色
  : exact | range, caret
  : draft, 草稿 | ready for review
  : true | false
  voice: active voice, 主动语态 | passive voice, 被动语态
  : first person | second person | third person
  : monolith, monolithic, 单体 | microservice, 微服务
  : server component | client component
  : controlled, 受控 | uncontrolled, 非受控
  : nullable, 可空, 可为空 | non null, non nullable, not null, 非空
  : append only | in place
  : mobile first | desktop first
  : big endian | little endian
  : zero based, zero indexed | one based, one indexed
  : portrait, 竖屏 | landscape, 横屏
  : metric units | imperial units
  : polling, 轮询 | websocket | server sent events, sse
  authentication: jwt | session cookie, server side session
  : trunk based | git flow, gitflow | github flow
  : public, exported, 公共, 公开, 公有, 对外 | private, internal, 私有, 内部
  : allowlist, whitelist, 白名单 | denylist, blocklist, blacklist, 黑名单
  : daily, nightly, every day, 每天, 每日 | weekly, every week, 每周 | monthly, every month, 每月 | hourly, every hour`;
