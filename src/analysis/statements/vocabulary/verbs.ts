// One synonym set per line; the first word is the canonical term. Words match by stem. List a word only if it has a
// synonym, or is Chinese and contains a character with another meaning, as 用户 contains 用.

export const VERBS = `
  edit, modify, change, alter, touch, update, tweak, adjust, revise, mutate, modification, 修改, 改, 改动, 更改, 变更, 编辑, 更新, 调整, 变动, 改变, 动, 変更, 修正, 編集
  delete, remove, drop, erase, strip, purge, get rid of, clean up, tear down, clear, wipe, prune, removal, 删除, 删, 移除, 去掉, 清理, 清除, 去除, 削除
  ask, confirm, check with, check in with, approval, approve, permission, consent, sign off, go ahead, consult, clarify, clarification, ask the user, 询问, 问, 确认, 征求, 同意, 批准, 许可, 征得, 请示, 审批, 確認, 承認
  validate, verify, check, 校验, 验证, 检查, 检验, 核对
  read, look at, look through, 阅读, 读, 读取, 查看, 查阅, 看
  commit, check in, checked into, 提交
  push, 推送, 推
  force push, forced push, 强推, 强制推送
  merge, land, 合并, 合入
  deploy, roll out, 部署, 上线
  release, publish, ship, 发布, 发版
  build, built, compile, 构建, 编译, 打包
  install, 安装, 装
  format, formatter, 格式化, 格式
  lint, linter
  typecheck, type check, type checker, 类型检查
  log, logger, 日志, 打日志, 记日志
  print, output, emit, 打印, 输出, 出力
  record, 记录
  throw, thrown, raise, 抛, 抛出
  catch, caught, 捕获, 捕捉
  swallow, suppress, silence, 吞, 吞掉
  ignore, 忽略
  return, 返回
  reply, respond, answer, response, 回复, 回答, 响应, 答复, 作答, 交流, 沟通
  say, said, claim, 声称
  explain, describe, explanation, 解释, 说明, 描述
  summary, summarize, summarise, recap, 总结, 摘要
  mock, stub, 模拟, 打桩
  hardcode, hard code, 硬编码, 写死
  fix, repair, resolve, 修复, 修, 解决
  review, reviewer, 审查, 评审, 审核
  refactor, 重构
  reuse, 复用, 重用
  retry, 重试
  cache, 缓存
  encrypt, 加密
  hash, 哈希
  mask, redact, 脱敏
  sanitize, sanitise, escape, 转义
  expose, leak, reveal, disclose, 暴露, 泄露, 泄漏
  show, shown, display, 显示, 展示
  render, 渲染
  send, sent, 发送, 发, 发出, 发起
  fetch, retrieve, obtain, 获取, 拉取
  search, look for, look up, find, 搜索, 查找
  sort, order, 排序, 顺序
  pin, lock, 锁定, 锁
  bump, upgrade, increment, 升级
  generate, regenerate, autogenerate, auto generate, 生成, 重新生成
  finish, complete, 完成, 结束
  stop, halt, pause, abort, 停止, 停下, 中止
  guess, assume, assumption, speculate, 猜, 猜测, 假设, 臆测
  split, break up, break down, 拆分, 拆
  prefix, start with, begin with, 前缀, 开头
  suffix, end with, end in, 后缀, 结尾
  indent, 缩进
  expire, expiry, ttl, lifetime, valid for, time to live, 过期, 有效期, 有效, 失效
  paginate, 分页
  document, doc, docs, 文档
  comment, 注释
  test, 测试, テスト
  mark, label, tag, flag, 标记, 标签
  translate, localize, localise, i18n, internationalization, 翻译, 国际化, 多语言
  notify, alert, tell, inform, 通知, 告警, 告知
  rollback, roll back, revert, 回滚
  backup, back up, 备份
  retain, retention
  register, 注册
  inject, 注入
  export, 导出
  upload, 上传
  download, 下载
  query, 查询, 查
  concatenate, concat, 拼接
  colocate, co locate, next to, alongside, beside, same directory as, same folder as, 同级, 同目录
  open, submit
  close
  sign, 签名
  load, 加载
  parse, 解析
  serialize, serialise, 序列化
  reset, 重置
  restart, 重启
  reproduce, 复现
  bind, 绑定
  nest, 嵌套
  support, 支持
  pass, succeed, green
  apply
  quote, 引号
  trim, truncate, 截断
  compress, gzip, 压缩
  minimize, minimise, reduce, cut down, 减少, 降低
  prevent, guard against, protect against, 阻止
  discard, throw away, 丢弃
  deprecate, 废弃, 弃用
  initialize, initialise, init, 初始化
  instantiate, construct, 实例化
  destroy, dispose, 销毁, 释放
  subscribe, 订阅
  filter, 过滤
  compare, 比较, 对比
  compute, calculate, 计算
  measure, benchmark, profile
  monitor, watch, 监控
  track, trace, 跟踪, 追踪
  optimize, optimise, 优化
  extract, pull out, factor out, 提取, 抽取, 抽离
  combine, mix, 组合, 混用
  align, 对齐
  clone, 克隆
  pull
  seed
  vendor
  audit, 审计
  scan, 扫描
  throttle, rate limit, 限流, 节流
  debounce, 防抖
  memoize, memoise
  propagate, bubble up, rethrow, re raise, 传播
  redirect, 重定向
  refresh, reload, 刷新
  archive, 归档
  assign, 分配, 赋值
  discuss, talk about, 讨论
  apologize, apologise, apology, 道歉
  abbreviate, abbreviation, 缩写
  emphasize, highlight, 高亮
  panic, crash, 崩溃
  exit, quit, terminate, 退出
  sleep, 休眠
  share, 分享
  rebase, 变基
  amend
  cover, coverage, 覆盖, 覆盖率
  migrate, migration, 迁移
  rotate, 轮换
  await, wait, 等待
  assert, 断言
  annotate, 注解
  select, 选择
  rename, 重命名
  move, 移动
  copy, duplicate, 复制, 重复
  debug, 调试
  plan, 计划
  report, 上报, 报告
  accept, 接受, 接收
  group, 分组
  separate, isolate, 分离, 隔离, 分开
  cast, 强转
  design, 设计`;

/** Asymmetric verbs: "A calls B" is not "B calls A". */
export const RELATIONS = `
  call, 调用, 调
  import, 导入

  depend, dependency, dep, deps, 依赖
  extend, inherit, inheritance, subclass, derive, 继承
  reference, refer, link, cite, 引用, 关联
  access, hit, talk to, connect to, reach out to, contact, communicate with, interact with, 访问
  override, overridden, overwrite, 重写
  convert, transform, 转换, 转
  replace, 替换`;

/** Words with a built-in negation: "never leave it unhandled" requires handling. */
export const NEGATED = `
  handle, unhandled
  test, untested
  document, undocumented
  type, untyped
  validate, unvalidated, unchecked, unverified
  encrypt, unencrypted
  pin, unpinned
  sign, unsigned
  format, unformatted
  sanitize, unsanitized, unescaped
  commit, uncommitted, untracked, gitignored
  review, unreviewed
  close, unclosed
  await, unawaited
  edit, untouched, unchanged, unmodified
  sort, unsorted
  delete, preserve, preserved, 保留
  show, hide, hides, hidden, 隐藏
  accept, reject, rejects, rejected, refuse, refused, 拒绝`;

/**
 * Verbs that reverse the intent of a statement. A statement with one is never a duplicate of a statement without it.
 */
export const REVERSING_VERBS = `delete, stop, ignore, replace, rollback, swallow, mock, mask, rename, move, close,
  ask, report, fix, migrate, minimize, reduce, prevent, discard, eliminate, deprecate, restrict, mark, review, search`;
