/**
 * The subjects that instruction files have sections about, one to a line, with the words that tasks use for each.
 * They connect "bump serde" with a section on dependency updates. Words match by stem.
 */
export const SUBJECTS = `
  dependency dependencies library libraries package crate gem bump upgrade lockfile dependabot renovate vendor 依赖 升级
  release publish ship version semver tag pypi changelog beta stable 发布 发版 版本
  deploy deployment production staging rollout rollback hosted hosting cloud kubernetes helm terraform 部署 上线 生产
  docker container image compose podman devcontainer dockerfile 容器 镜像
  database db schema migration table column sql postgres postgresql mysql sqlite orm persistence storage 数据库 迁移 存储 字段
  test spec pytest jest vitest rspec coverage fixture assert assertion e2e flaky 测试 用例 断言
  mock stub fake spy 模拟
  lint linter format formatter whitespace indent indentation tabs prettier eslint ruff biome clippy gofmt rubocop tidy style 格式 缩进 风格
  name naming casing camelcase kebab snake prefix suffix identifier rename convention 命名 名字
  troubleshooting troubleshoot debug debugging problem issues gotcha pitfall broken break crash fail failure wrong hang stuck refuse cannot bug 故障 排查 调试 问题 失败 报错 不上 不了
  error exception panic throw raise diagnostic failure retry 错误 异常
  log logging logger verbose trace level print 日志
  performance slow fast speed latency lag benchmark profile profiling optimize allocation bottleneck 性能 优化 耗时
  security secure vulnerability cve secret credential sanitize injection xss csrf encrypt 安全 漏洞 加密 密钥
  authentication auth login signin password credential token oauth jwt permission username 认证 登录 授权 鉴权 密码 令牌 权限
  documentation docs readme docstring jsdoc comment website site sphinx mkdocs markdown guide 文档 注释
  link hyperlink url anchor 链接
  git commit branch merge rebase push squash worktree 提交 分支 合并
  pr pull review reviewer contribution contribute contributing patch 评审 审查
  ci pipeline workflow actions gate 流水线
  setup install installation prerequisite bootstrap onboarding clone laptop environment virtualenv venv toolchain 安装 初始化 环境
  build compile bundle binary executable installer artifact 构建 编译 打包
  configuration config setting option env flag preference 配置 设置 变量
  api endpoint route handler rest http graphql rpc openapi swagger 接口 端点 路由
  cli command subcommand flag argument 命令
  frontend ui tui component page view screen dialog modal button form dropdown toast widget javascript react vue 前端 界面 页面 组件 弹窗 按钮
  css styling theme color colour dark responsive mobile tailwind layout font 样式 主题 颜色 暗黑 深色
  background job worker queue cron schedule async sidekiq celery 队列 后台 定时 异步
  concurrency parallel thread lock mutex race deadlock goroutine 并发 并行 竞态
  type typing typecheck annotation generic cast mypy pyright tsc 类型
  architecture structure layout directory folder module layer organization 架构 结构 目录
  i18n translation locale localization language english chinese japanese unicode 翻译 语言 国际化
  compatibility compatible support deprecate legacy breaking backward minimum 兼容
  experimental unstable preview alpha 实验
  platform windows linux macos mac wsl ubuntu debian 平台
  terminal shell tmux pty tty console tui 终端
  ai llm assistant agent claude copilot codex 助手
  billing payment price pricing plan subscription cost quota paying 计费 价格 成本 费用 花费 限额
  browser playwright screenshot chrome selenium 浏览器 截图
`;
