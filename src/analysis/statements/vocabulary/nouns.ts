// One synonym set per line, as in verbs.ts. Includes adjectives.

export const NOUNS = `
  pr, prs, pull request, merge request, mr, 合并请求
  bug, defect, 缺陷
  issue, ticket, 工单
  error, exception, 错误, 异常, 报错
  fail, failure, 失败
  success, successful, 成功
  secret, credential, 密钥, 凭证, 凭据, 秘钥
  password, passwd, 密码, 口令
  token, 令牌
  function, func, method, routine, 函数, 方法
  parameter, param, argument, arg, 参数, 入参
  variable, var, 变量
  constant, 常量
  environment variable, env var, env variable, 环境变量
  environment, env, 环境
  config, configuration, settings, 配置
  database, db, 数据库
  table, 表, 数据表
  field, 字段
  column, 列
  line, loc, line of code, 行, 单行, 行宽
  index, indices, 索引
  primary key, 主键
  foreign key, 外键, 外键约束
  transaction, 事务
  api, apis, endpoint, 接口, 端点
  request, 请求
  route, routing, router, navigation, 路由
  component, 组件
  page, 页面, 页
  module, 模块
  package, 包
  class, 类
  object, 对象
  entity, 实体, 实体类
  property, prop, attribute, 属性
  type, typing, type hint, type annotation, 类型, 类型注解, 类型标注, 类型提示
  docstring, doc comment, documentation comment, 文档注释
  enum, enumeration, 枚举
  string, 字符串
  boolean, bool, 布尔
  integer, int, 整数, 整型
  float, floating point, 浮点, 浮点数
  array, list, 数组, 列表
  loop, 循环
  thread, 线程
  state, 状态
  message, msg, 消息
  commit message, commit msg, 提交信息, 提交消息, 提交说明
  subject, subject line, title, 标题
  branch, 分支
  changelog, change log, release notes, 更新日志, 变更日志
  lockfile, lock file, 锁文件
  script, 脚本
  helper, utility, util, 工具类, 工具函数
  image, picture, 图片, 镜像
  icon, 图标
  button, 按钮
  color, colour, 颜色
  behavior, behaviour, 行为
  emoji, emojis, 表情, 表情符号
  semicolon, 分号
  user, 用户
  user facing, user visible, customer facing, visible to users, 用户可见
  input, 输入
  money, monetary, currency, price, amount, 金额, 货币
  timestamp, datetime, 时间戳, 时间
  date, 日期
  timezone, time zone, 时区
  timeout, time out, 超时, 超时时间
  one off, ad hoc, adhoc, throwaway, 一次性
  outdated, out of date, stale, obsolete, 过时
  out of scope
  backoff, back off, 退避
  tradeoff, trade off, 权衡
  handoff, hand off, handover
  long lived, persistent, durable, 持久, 持久化
  short lived, ephemeral, transient
  filesystem, file system, 文件系统
  hardcoded value, literal, 字面量
  consumer, 消费者, 消费端
  producer, 生产者
  attachment, 附件
  interface, 接口类型
  animation, animate, 动画
  frontmatter, front matter
  precommit, pre commit
  dropdown, drop down
  placeholder, 占位符
  heading, headline
  sentence, 句子
  paragraph, 段落
  bullet, bullet point
  jargon, buzzword, 黑话
  wording, phrasing, 文案, 措辞
  reasoning, rationale, motivation, 动机
  boilerplate, 样板代码
  workaround, hack
  vulnerability, cve, 漏洞
  snapshot, 快照
  fixture, test data, 测试数据
  teammate, colleague, coworker, 同事
  path, 路径
  url, urls, uri, address, 地址, 链接
  id, ids, identifier, 编号
  authentication, auth, authn, login, 认证, 登录, 鉴权
  authorization, authz, 授权, 权限
  pii, personal data, personal information, 个人信息
  sensitive, confidential, 敏感
  magic number, magic value, 魔法数字, 魔法值, 魔数
  wildcard, star, 通配符
  global, 全局
  shared, common, 共享, 通用, 公用
  third party, external, 第三方, 外部
  existing, 现有, 已有
  unused, dead, 未使用, 无用, 没用
  unclear, ambiguous, unsure, uncertain, in doubt, not sure, 不确定, 不清楚, 不明确, 拿不准
  requirements, requirement, 需求
  descriptive, meaningful, self explanatory, 有意义, 见名知意
  small, tiny, 小
  large, big, huge, 大
  simple, straightforward, 简单
  early return, return early, guard clause, early exit, 提前返回, 卫语句
  parameterized, parameterised, parametrized, bound parameter, bind parameter, prepared statement, 参数化, 预编译
  idempotent, idempotency, 幂等, 幂等性
  reversible, 可回滚, 可逆
  business logic, domain logic, 业务逻辑
  logic, 逻辑
  task, job, 任务
  feature, functionality, 功能
  feature flag, feature toggle, 功能开关
  service, 服务
  controller, 控制器
  model, 模型
  template, 模板
  styles, styling, styled, 样式
  inline, 内联, 行内
  network, internet, 网络
  connection, connect, 连接, 连
  container, 容器
  queue, 队列
  event, 事件
  example, sample, 示例
  sync, in sync, up to date, current, synchronize, 同步, 当前
  told otherwise, stated otherwise, specified otherwise, instructed otherwise, otherwise specified, otherwise stated
  different, 不同
  same, identical, 相同, 一致
  unique, 唯一
  performance, 性能
  security, 安全
  safe, safety
  context, 上下文
  cors, 跨域
  middleware, 中间件
  background, 后台
  available, 可用
  readable, readability, 可读, 可读性
  readonly, read only, 只读
  realtime, real time, 实时
  scheduled, cron, 定时
  temporary, temp, 临时
  concurrency, 并发
  batch, bulk, 批量
  center, centre, 中心
  memory, 内存
  product, 产品
  option, 选项
  general
  generic, 泛型
  custom, 自定义
  alias, 别名
  error code, 错误码
  status code, http status, 状态码
  exit code, exit status, 退出码
  conventional commits, conventional commit, 约定式提交
  stored procedure, 存储过程
  control, 控制
  period, full stop, 句号
  comma, 逗号
  brace, curly brace, curly bracket, 大括号, 花括号
  parenthesis, parentheses, paren, 括号
  whitespace, white space, 空白
  blank line, empty line, 空行
  alt text, alternative text, alt attribute
  accessibility, a11y, 无障碍
  backward compatible, backwards compatible, backward compatibility, 向后兼容, 向下兼容
  breaking change, 破坏性变更
  circular, cyclic, cycle, 循环依赖
  side effect, 副作用
  null, nil, 空值
  empty, blank, 空
  regex, regexp, regular expression, 正则, 正则表达式
  body, payload, 正文
  header, 请求头
  row, 行数据
  schema, 表结构
  warning, warnings, 警告信息
  fast, quick, quickly, 快, 快速
  slow, expensive, long running, 慢, 耗时
  flaky, unstable, 不稳定
  focused, atomic, single purpose, 单一, 原子
  unrelated, irrelevant, 无关, 不相关
  unnecessary, needless, superfluous, redundant, 不必要, 多余, 冗余
  invalid, illegal, malformed, 非法, 无效, 不合法
  missing, absent, 不存在
  untrusted, 不可信
  complex, complicated, 复杂
  destructive, dangerous, risky, 危险
  multiple, several, 多个
  raw, 原生, 原始
  owner, maintainer, 负责人
  kubernetes, k8s
  node, nodejs, node.js
  next.js, nextjs
  readme, readme.md
  todo, todos, 待办
  license, licence, 许可证
  screen, 屏幕
  modal, dialog, 弹窗, 对话框
  forms, 表单
  font, 字体
  asset, resource, 资源
  session, 会话
  account, 账号, 账户
  email, e mail, 邮件, 邮箱
  phone, phone number, 手机号
  key, 键
  view, 视图
  hook, 钩子
  callback, 回调
  plugin, 插件
  decorator, 装饰器
  constructor, 构造函数, 构造器
  singleton, 单例
  struct, 结构体
  pointer, 指针
  coroutine, 协程
  metric, 指标
  result, 结果
  condition, conditional, 条件
  cause, root cause, 根因
  problem, 问题
  business, 业务
  remote, 远程
  disk, 磁盘
  stack trace, traceback, 堆栈`;

/** Chinese words without a synonym that contain a character which is a function word on its own. */
export const COMPOUNDS = `识别, 区别, 类别, 性别, 分别, 特别, 个别, 差别, 不足, 不断, 不变, 不良, 不够, 不仅, 无法, 作用, 作用域, 费用, 占用,
  适用, 常用, 专用, 信用, 滥用, 前置, 前提, 后续, 后置, 后果, 前后, 先后, 向后, 向前, 时长, 时机, 时序, 时效, 时钟, 小时, 延时, 即时,
  主要, 必要, 概要, 要点, 要素, 可能, 可靠, 可见, 可视化, 可维护, 认可, 过度, 过多, 过长, 过大, 经过, 排除, 消除, 除法, 认为, 以太, 若干,
  参与, 在线, 离线, 正在, 对话, 对接, 对称, 对比度, 成员, 成本, 组成, 构成, 形成, 造成, 自由, 由此, 从库, 主从, 主库, 走查, 按键, 导向,
  方向, 面向, 单向, 双向, 反向, 等级, 中断, 中台, 命中, 集中, 内置, 内核, 内嵌, 内网, 上游, 下游, 下标, 下拉, 下单, 上报, 文本, 副本,
  基本, 本身, 能力, 智能, 地图, 地区, 地域, 条目, 条款, 得分, 去重, 会员, 会议, 优先级, 层级, 供应, 适应, 响应式, 申请, 邀请, 仅供,
  故障, 事故, 故事, 订单, 支付, 库存, 定位, 定制, 回归, 分布式, 分类, 分层, 分割, 分析, 动作, 活动, 驱动, 滚动, 移动端, 推荐位,
  表格, 表达, 表示, 表头, 报表, 图表, 行业, 行号, 换行, 序列, 序号, 包名, 大纲, 小数, 小程序, 字典, 数字, 数学, 加速, 带宽, 开关,
  网关, 关键, 关键字, 关系, 调度, 调优, 改进, 修饰, 读写, 存量, 增量, 全量, 发现, 统计, 监听器, 拦截器, 过滤器, 处理器,
  依存, 本番`;
