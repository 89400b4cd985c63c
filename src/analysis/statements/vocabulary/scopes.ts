/** Words that narrow where a rule holds. A statement with one never repeats or contradicts a statement without it. */
export const SCOPES = `
  python, py
  typescript, ts
  javascript, js
  java
  kotlin
  swift
  golang
  rust
  ruby
  php
  c#, csharp
  c++, cpp
  scala
  dart
  elixir
  lua
  shell, bash
  makefile
  markdown, md
  html
  css
  jsx, tsx
  frontend, front end, 前端
  backend, back end, 后端
  client, 客户端
  server, 服务端, 服务器
  mobile, 移动端
  desktop, 桌面端
  web, browser, 浏览器
  cli, 命令行
  admin, 管理端
  worker
  ios
  android, 安卓
  macos, mac, osx
  linux, ubuntu, debian
  windows
  development, dev, 开发, 开发环境
  production, prod, 生产, 生产环境, 线上, 线上环境, 正式环境
  staging, 预发, 预发环境
  ci, continuous integration, 流水线
  local, locally, 本地
  unit, 单元, 单测
  integration, 集成
  e2e, end to end, 端到端
  smoke, 冒烟
  legacy, old, 旧, 遗留, 老
  hotfix, 热修复
  specific, individual, particular
  non, 非, 未
  other, another, remaining, else, 其他, 其余, 其它`;

/** Generic words of headings and lead-ins. They name a kind of section, not a part of the project. */
export const SECTION_WORDS = `rule, guideline, guidance, guide, principle, instruction, policy, preference, tip, hint,
  notes, reminder, overview, summary, general, common, core, key, basic, best, good, quick, essential, additional, misc,
  miscellaneous, golden, checklist, reference, requirements, constraint, following, workflow, development, coding,
  quality, test, git, commit, pr, branch, review, security, performance, error, log, document, comment, format, lint,
  build, setup, dependency, package, manager, management, environment, config, architecture, structure, type, import,
  design, contributing, agent, ai, assistant, memory, context, stack, tech, communication, reply, language, bad, wrong, anti,
  detail, task, control, philosophy, behavior, getting, started, claude.md, agents.md, 规则, 原则, 指南, 事项, 准则, 概述, 基本,
  核心, 如下, 编码, 技术栈, 常用, 约束`;

/** Words of headings and lead-ins that introduce examples or alternatives instead of rules. */
export const CASE_WORDS = `example, option, alternative, scenario, phase, stage, variant, template, mistake, pitfall,
  gotcha, trap, red flag, troubleshooting, symptom, 场景, 阶段, 陷阱, 误区, 常见错误, 踩坑`;
