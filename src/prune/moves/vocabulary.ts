// The headings that tell how much an ordinary task needs a section, in English, Chinese and Japanese.
import { compileWords } from '../../store/render/pointers/vocabulary.js';

/** A positive `weight` counts for keeping a section. A heading gets its highest positive plus its lowest negative weight. */
export const HEADINGS: readonly { words: RegExp; weight: number }[] = [
  {
    weight: 2.8,
    words: compileWords(
      'commit (?:messages?|format|conventions?|style), branch(?:ing)? (?:nam|struct|strateg), (?:critical|hard|golden|safety) rules\\b',
      '提交(?:信息|规范), 分支命名, コミットメッセージ, ブランチ名',
    ),
  },
  {
    // The conventions for writing and submitting any change.
    weight: 2,
    words: compileWords(
      `conventions?, (?:code|coding|development) (?:style|standards?|guidelines|rules|quality), style\\b, naming, commit(?:s|ting)?\\b, branch,
      pull requests?, prs?\\b, git (?:workflow|rules|usage|safety), not to do, do not, don['’]?ts?\\b, before (?:you )?(?:commit|push|submit|finish),
      definition of done, required reading, read (?:this |these )?first, boundaries, non-negotiable, directives?\\b, guardrails, formatting`,
      '规范, 约定, 风格, 命名, 提交, 分支, 禁止, 红线, 铁律, 守则, 規約, スタイル, コミット, ブランチ',
    ),
  },
  {
    weight: 1.3,
    words: compileWords(
      `rules?\\b, standards?, guidelines?, principles?, best practices?, polic(?:y|ies), constraints?, philosophy, instructions?,
      reminders?, (?:development|dev) (?:workflow|process), quality, checks?\\b, checking, lint, verif, important notes?, preferences?, compatib, portab`,
      '规则, 原则, 准则, 最佳实践, 要求, 约束, 注意事项, 开发流程, 工作流, 质量, ルール, 方針, 原則, 注意',
    ),
  },
  {
    weight: 1,
    words: compileWords(
      `commands?\\b, build(?:ing)?\\b, run(?:ning)?\\b.{0,12}tests?, quick (?:start|reference), task runner, type.?check`,
      '命令, 构建, コマンド, ビルド',
    ),
  },
  {
    weight: 0.4,
    words: compileWords(
      'mandatory, required\\b, gotchas?, pitfalls?, security, development$, test(?:s|ing)?$, error handling',
      '安全, 陷阱, 强制',
    ),
  },
  {
    // Reference material for one kind of task.
    weight: -1.2,
    words: compileWords(
      `install, set(?:ting)? ?up, prerequisites, config, environment, ci\\b, github actions, docker, containers?, performance,
      benchmark, profil, migrat, database, schema, integration, mcp\\b, hooks?\\b, skills?\\b, issues?\\b, labels?, templates?,
      patterns?, usage, documentation, docs\\b, dependenc, tech(?:nology|nical)? stack, windows, macos, ubuntu, monitor,
      logging, implementation, design, concepts?, references?$, services?\\b, modules?, packages?\\b, components?, systems?\\b`,
      '安装, 配置, 环境, 性能, 迁移, 数据库, 集成, 依赖, 技术栈, 监控, 文档, 模块, 组件, 服务, 设计, 概念, 実装, 技術スタック, 設定, 環境, パフォーマンス',
    ),
  },
  {
    // Facts that the code shows, and procedures for one occasion.
    weight: -2.2,
    words: compileWords(
      `structure, architectur, director(?:y|ies), layout, (?:key|important|core) (?:files|components|code), troubleshoot, debug,
      common (?:issues|tasks|problems|errors), known issues, faq, releas, publish, deploy, add(?:ing)? (?:an? |new ), for (?:an? )?new , creating,
      how (?:to|it|\\w+ works), examples?, endpoints?, api\\b, features?$, roadmap, future, history, recent, status\\b, resources, links,
      support$, contact, license, disclaimer, table of contents, why\\b, flow\\b, internals?, glossary, user guide`,
      `结构, 架构, 目录, 核心文件, 关键文件, 故障, 排查, 调试, 常见问题, 发布, 部署, 添加, 新增, 如何, 示例, 端点, 接口, 功能, 特性, 历史, 更新日志,
      参考, 资源, 構造, 構成, アーキテクチャ, トラブル, デバッグ, リリース, デプロイ, の例`,
    ),
  },
];

/** Rules for one kind of file, however firm, are for the tasks that write one: "Markdown style guide". */
export const ONE_KIND_OF_FILE = compileWords(
  'markdown, (?:changelog|docs|documentation|readme) (?:style|format|guide|standard)',
  '文档(?:规范|风格)',
);

/** The section that says what the project is. */
export const OVERVIEW = compileWords(
  '(?:project |repo(?:sitory)? )?overview$, about\\b, introduction, purpose$, what (?:is )?this, summary$, project$',
  '概述, 简介, 概览, 概要, 项目介绍',
);

/** The commands that nearly every change needs: test, lint, format and build. */
export const ROUTINE_TASKS = [
  /test|spec\b/,
  /lint|clippy|\bvet\b|check|\btsc\b|mypy/,
  /fmt|format|prettier/,
  /build|compile/,
];
