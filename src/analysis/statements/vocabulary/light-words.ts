// One synonym set per line; the first word is the canonical term. Words match by stem.

/**
 * Verbs that a paraphrase adds or drops freely. One side may lack such a verb, but two different ones tell
 * statements apart: "run tests" is not "write tests".
 */
export const LIGHT_VERBS = `
  add, added, adding, include, contain, provide, supply, attach, carry, accompany, append, insert, introduce, write, written, wrote, author, create, implement, define, declare, specify, mention, bring in, pull in, ship with, come with, 添加, 加, 加上, 加入, 增加, 包含, 包括, 带, 带上, 带有, 附, 附上, 附带, 提供, 补, 补充, 补上, 引入, 写, 编写, 书写, 撰写, 写明, 写上, 注明, 标注, 标明, 创建, 建, 建立, 新建, 新增, 实现, 定义, 声明, 指定, 配, 含, 追加, 作成, 記述, 記載, 書, 実装
  run, ran, execute, invoke, launch, start, start up, spin up, bring up, fire up, boot, trigger, kick off, listen, serve, 运行, 执行, 跑, 启动, 监听, 実行, 実施, 起動
  put, place, live, belong, go, goes, reside, sit, host, house, you will find, you find, be found, 写入, locate, location, store, save, persist, found, 放, 放在, 放到, 放入, 放置, 放进, 存放, 存, 存储, 保存, 储存, 位于, 置于, 位置, 存入, 归入, 置, 格納
  enable, turn on, switch on, activate, active, 开启, 启用, 打开, 激活
  follow, match, mirror, mimic, be consistent with, in line with, adhere to, conform to, comply with, obey, respect, observe, abide by, according to, 遵循, 遵守, 符合, 依照, 遵照
  manage, represent, express, draw, drawn, organize, organise, arrange, lay out, laid out, maintain, govern, handle, deal with,  take care of, power, drive, 管理, 处理, 维护
  wrap, 封装, 包装, 包裹
  set, configure, target, 设置, 设, 设为, 配置为, 设定, 定为`;

/** Nouns that a paraphrase adds or drops freely, unless the other side has a different one. */
export const LIGHT_NOUNS = `
  file, filename, 文件, 文件名, ファイル
  directory, folder, dir, 目录, 文件夹, ディレクトリ, フォルダ
  app, application, 应用, 程序, 应用程序
  name, naming, named, 命名, 名, 名称, 名字, 取名, 命名法
  version, 版本, 版本号
  value, 值, 取值
  port, 端口, 端口号
  data, content, information, info, text, 数据, 内容, 信息`;

/** Words that are ignored in comparisons. */
export const VAGUE_WORDS = `project, repo, repository, monorepo, code, source code, source, codebase, 代码, コード, 源码, 源代码,
  style, convention, standard, pattern,
  approach, syntax, form, scheme, strategy, practice, spelling, notation, specification, mode, tool, tooling, library,
  lib, framework, toolkit, engine, system, command, statement, expression, block, step, process, procedure, operation,
  new, newly, number, count, size, length, width, wide, total, level, character, char, time, attempt, suite, case,
  threshold, direct, directly, straight, work, layer, full, real, actual, good, plain, rule, policy, item,
  depth, layout, spec, dedicated, care, caution, suitable, adequate, sufficient, matching, related, associated,
  official, canonical, usage, mechanism, solution, technique, piece, part, area, point, manner, purpose, instance,
  team, developer, contributor, setup, workflow, guideline, principle, structure, present, available, exist, appear,
  involve, treat, consider, consist, compose, act, perform, fixed, unified, uniform, consistent, letter, digit,
  仓库, 工程, 代码库, 风格, 规范, 方式, 写法, 形式, 方案, 语法, 约定, 标准, 模式, 工具, 库, 框架, 系统, 命令, 指令, 语句, 表达式,
  块, 步骤, 步, 流程, 操作, 新, 数, 数量, 个数, 长度, 大小, 宽度, 层, 级别, 字符, 字, 位, 次数, 用例, 套件, 阈值, 门槛, 直接, 工作,
  单个, 真实, 完整, 规则, 策略, 地方, 情况, 机制, 做法, 办法, 手段, 原则, 结构, 体系, 环节, 过程, 部分, 团队, 具体, 专门, 合适, 适当, 官方, 涉及,
  字母, 功能点, 技术, 选型`;

/** Nouns that only classify a code span: "the `any` type". */
export const CLASSIFIERS = `type, call, function, method, package, module, keyword, operator, flag, option, hook, helper,
  annotation, decorator, attribute, property, prop, field, column, header, branch, class, component, macro, script, tag,
  element, variable, directive, comment, crate, gem, utility, wrapper, object, alias, prefix, clause, parameter`;

/** Words that mark a number as a maximum, a minimum or a default. */
export const BOUNDS = `
  max, maximum, at most, up to, limit, cap, budget, ceiling, upper bound, or less, or fewer, or below, or under, tops, below, ≤, <=, <, 最多, 最大, 最长, 上限, 至多, 以内, 以下, 限制, 限, 控制在, 最高
  min, minimum, minimum supported, oldest supported, at least, or more, or higher, or above, or newer, or later, floor, above, reach, ≥, >=, 至少, 最少, 最小, 最低, 下限, 以上, 达到
  default, by default, 默认, 缺省, 默认情况下`;

/** The units of each dimension, with their conversion factors. */
export const UNITS: Record<string, [number, string][]> = {
  duration: [
    [1, 'ms, millisecond, 毫秒'],
    [1e3, 's, sec, second, 秒, 秒钟'],
    [6e4, 'm, min, mins, minute, 分钟'],
    [36e5, 'h, hr, hrs, hour, 小时, 个小时'],
    [864e5, 'd, day, 天, 日'],
    [6048e5, 'week, 周, 星期'],
    [2592e6, 'month, 个月'],
    [31536e6, 'year, 年'],
  ],
  size: [
    [1, 'byte, 字节'],
    [2 ** 10, 'kb, kib, kilobyte'],
    [2 ** 20, 'mb, mib, mi, megabyte, 兆'],
    [2 ** 30, 'gb, gib, gi, gigabyte'],
  ],
  share: [[1, '%, percent, per cent']],
  screen: [[1, 'px, pixel, 像素']],
};

export const NUMBER_WORDS = `
  0, zero
  1, single
  2, two, twice, 两, 二
  3, three, 三
  4, four, 四
  5, five, 五
  6, six, 六
  7, seven, 七
  8, eight, 八
  9, nine, 九
  10, ten, 十
  12, twelve
  15, fifteen, 十五
  20, twenty, 二十
  30, thirty, 三十
  50, fifty, 五十
  60, sixty, 六十`;
