"use strict";exports.id=9314,exports.ids=[9314],exports.modules={36329:((e,t,n)=>{n.d(t,{CD:()=>s,az:()=>i,ek:()=>o,ml:()=>a,oD:()=>c,pg:()=>r,tD:()=>d,x9:()=>f});let r=(...e)=>t=>t!==void 0&&e.includes(t.kind),i=r(`word`,`verb`,`relation`,`scope`,`choice`,`number`,`literal`),a=r(`choice`,`number`,`literal`),o=r(`verb`,`relation`,`lightVerb`,`use`,`omit`),s=r(`not`,`banned`,`must`,`prefer`,`allow`,`optional`,`only`),c=e=>e>=`㐀`&&e<`ꀀ`,l=/^\S+(?:[^s]s|[^e]ed|[^r]ing|ion|ency|[^e]ment|[tgw]er)(?: |$)/,u=/^(?:keep|make|give|leave|get|be)$/,d=e=>e!==void 0&&(o(e)?!l.test(e.text):u.test(e.text)),f=e=>e.some((t,n)=>s(t)||o(t)&&c(t.text)||d(t)&&(n===0||e[n-1]?.kind===`comma`))}),39314:((e,t,n)=>{n.d(t,{e:()=>j,a:()=>H});var r=n(3495);let i={duration:[[1,`ms, millisecond, 毫秒`],[1e3,`s, sec, second, 秒, 秒钟`],[6e4,`m, min, mins, minute, 分钟`],[36e5,`h, hr, hrs, hour, 小时, 个小时`],[864e5,`d, day, 天, 日`],[6048e5,`week, 周, 星期`],[2592e6,`month, 个月`],[31536e6,`year, 年`]],size:[[1,`byte, 字节`],[1024,`kb, kib, kilobyte`],[2**20,`mb, mib, mi, megabyte, 兆`],[2**30,`gb, gib, gi, gigabyte`]],share:[[1,`%, percent, per cent`]],screen:[[1,`px, pixel, 像素`]]},a={not:`not, never, no, nor, neither, none, nothing, nobody, no one, no longer, cannot, dont, refrain from,
    stay away from, steer clear of, keep away from, under no circumstances, at no point, on no account, forbid, ban,
    prohibit, disallow, bad:, wrong:, incorrect:, anti pattern:, 反例:, ❌, 🚫, ⛔, ✗, ✘, ❎,
    不, 别, 勿, 请勿, 切勿, 不要, 不得, 不能, 不可, 不可以, 不准, 不许, 不应, 不应该, 不该, 不允许, 不再, 禁止, 严禁, 杜绝,
    切忌, 绝不, 决不, 永不, 从不, 不能够, 不會, 不会, 嚴禁, 請勿, 別,
    avoid, avoids, avoiding, try not to, shy away from, resist, 避免, 少用, 不建议, 不推荐, 不宜, 尽量不, 尽量不要, 尽量别, 慎用,
    避け`,banned:`forbidden, prohibited, banned, disallowed, discouraged, deprecated, avoided, off limits, unacceptable, no go, no no, not an option,
    outlawed, barred, frowned upon, 被禁止, 已废弃, 已弃用, 不被允许`,omit:`skip, skips, skipped, skipping, omit, omits, omitted, omitting, leave out, left out, leave off, forget, forgo,
    neglect, exclude, excluded, excludes, bypass, bypassing, bypassed, free of, free from, out of, lack, lacks,
    跳过, 省略, 遗漏, 漏掉, 漏写, 忘记, 忘了, 缺少, 缺失, 没有, 绕过, 省去,
    disable, disables, disabled, disabling, turn off, switch off, off, deactivate, deactivated,
    关闭, 禁用, 关掉, 停用`,allow:`may, can, allowed, allow, permitted, acceptable, tolerated, fine, ok, okay, feel free to, free to, welcome,
    可以, 允许, 可, 准许`,optional:`optional, optionally, not required, not necessary, not needed, not mandatory, no need, not need, need not,
    not have to, unnecessary to, up to you, 可选, 可以不, 可不, 无需, 无须, 不必, 不需要, 不需, 不强制, 非必须, 非必填, 选填, 可省略`,must:`must, should, shall, always, need, needs, needed, require, requires, required, mandatory, compulsory, obligatory,
    have to, ought to, ensure, make sure, be sure, remember to, expected to, please, enforce, enforced, non negotiable,
    必须, 务必, 需要, 需, 须, 要, 应, 应该, 应当, 一律, 统一, 始终, 总是, 一定, 请, 确保, 保证, 记得, 强制, 要求,
    必填, 必須, 永远,
    必, 常に, 絶対`,prefer:`prefer, prefers, preferred, preferable, preferably, favor, favour, favored, favoured, opt for, choose, pick,
    recommended, recommend, encouraged, prioritize, prioritise, 优先, 首选, 推荐, 建议, 尽量, 尽可能, 倾向, 倾向于, 最好`,only:`only, exclusively, solely, nowhere else, nothing else, the one place, 只, 仅, 只能, 只许, 只准, 只允许, 仅限, 只有`,use:`use, uses, used, reach for, stick to, stick with, go with, rely on, adopt, leverage, utilize, utilise, employ,
    standardize on, standardise on, make use of, resort to, 使用, 用, 采用, 选用, 改用, 利用, 运用, 採用`,be:`is, are, be, was, were, been, being, am, =, equals, 是, 为, 作为, 等于`,rather:`instead of, rather than, in place of, in preference to, as opposed to, better than, beats, ahead of, comes before, more important than, takes priority over,
 takes precedence over, trumps, and not, but not,
    而不是, 而非, 代替, 替代, 取代, 而不用, 而不要, 优于, 优先于, 胜过, 其次才是`,over:`over`,without:`without, 未经, 不经, 不经过, 未经过`,exceed:`exceed, exceeds, exceeding, more than, longer than, larger than, greater than, bigger than, higher than,
    deeper than, go over, go above, go beyond, go past, 超过, 超出, 大于, 多于, 高于`,fallShort:`less than, fewer than, shorter than, lower than, smaller than, drop below, fall below, go below,
    低于, 少于, 小于`,reason:`because, since, so that, otherwise, or else, as it, as they, as this, as that, due to, given that, to avoid,
    to prevent, to ensure, which, e.g, eg, for example, for instance, such as, why:, reason:, rationale:, example:,
    原因:, 理由:,
    因为, 否则, 以免, 以便, 以防, 免得, 不然, 避免因, 这样, 便于, 方便, 防止, 例如, 比如, 原因是, 以确保, 以保证, 以避免,
    in order to, 为了, 为避免, 为防止, 为保证, 为确保, 为便于, 为方便, 由于`,so:`so, that is why, which is why, therefore, hence, thus, 所以, 因此, 故`,except:`unless, except, excepting, other than, apart from, aside from, as an exception, one exception, only exception,
    sole exception, an exception to, an exception for, the exception, exception to, exception is, carve out, last resort,
 is an exception, are an exception, are exceptions, make an exception, exempt, exempted, exemption, overrides this, special case, escape hatch, sparingly,
    exception:, exceptions:,
    not apply, not only, not just, not always, not necessarily, 不只, 不一定, outside, in general, generally, normally, usually, in principle,
    除非, 除了, 除, 除外, 例外, 特例, 之外, 以外, 原则上, 一般, 通常, 特殊情况, 豁免, 不受`,when:`if, when, whenever, while, where, wherever, once, until, in case, as long as, upon, during,
    如果, 若, 当, 一旦, 遇到, 如需, 如有, 假如, 只要`,endsCondition:`时, 的时候, 时候, 的话, 情况下, 期间,
    時, 場合, 際`,before:`before, prior to`,after:`after`,endsLaterStep:`前, 之前, 以前`,then:`then, followed by, →, ->, 后, 之后, 以后, 再, 然后, 随后, 接着, 方可, 才能,
    後`,means:`with, go through, goes through, based on, built on, on top of, by means of, by running, using, via, through, by, as, 通过, 以, 借助, 基于, 走, 由, 交给, 按, 按照, 经由`,within:`in, inside, within, under, at, into, 在, 于, 到, 至`,for:`for, on, across, per, about, regarding, against, 对, 对于, 针对, 关于, 给`,to:`to, onto, toward, towards, 成, 向`,from:`from, 从, 来自, 取自`,and:`and, 、, &, +, plus, as well as, 和, 与, 及, 以及, 并, 并且, 且, 同时, 跟`,or:`or, and/or, 或, 或者, 或是`,but:`but, however, whereas, 但, 但是, 而是, 不过, 而`,that:`that, whose`,pronoun:`it, they, them, their, its, this, these, those, 它, 其, 它们, 该, 此`,comma:`,`,semicolon:`;`,colon:`:`,dash:`—, –, -, --`,open:`(`,close:`)`,filler:`✅, ✔, ✓, a, an, the, of, all, any, every, each, some, both, either, you, your, yours, we, our, us, i, me, my, one, ones,
    do, does, did, done, doing, has, have, had, having, will, would, get, gets, got, there, here, also, too, just, simply,
    very, really, strictly, absolutely, ever, even, still, already, first, finally, lastly, instead, again, now, up, out,
    own, yourself, itself, anything, everything, something, anywhere, everywhere, whatever, what, who, how, such, etc,
    important, critical, note, warning, caution, reminder, remember, tip, nb, at all, at all times, at all costs,
    of any kind, no exceptions, without exception, no matter what, under any circumstances, in any case, every time,
    each time, if possible, where possible, when possible, whenever possible, wherever possible, as possible, try to,
    aim to, aim for, properly, correctly, consistently, exactly, explicitly, actually, carefully, proper, appropriate,
    relevant, corresponding, respective, entire, whole, overall, throughout, keep, keeps, kept, stay, stays, remain,
    remains, leave, left, make, makes, made, making, getting, keeping, giving, taking, leaving, bother, bother with, rule of thumb,
 whenever you can, where you can, if you can, give, gives, given, come, comes, based, happen, happens, take, takes,
    this project, the project, our project, this repo, this repository, this codebase, the codebase, our codebase,
    of choice, only supported way, only way, way, ways, thing, things, claude, freely, liberally, generously, regularly, routinely,
    clearly, fully, completely, entirely, purely, merely, totally, truly, definitely, certainly, basically, currently,
    promptly, immediately, right away, going forward, from now on, as needed, as necessary, if needed, when needed,
    where appropriate, when appropriate, across the board, across the codebase, throughout the codebase, everyone, anyone,
    someone, whichever, single one, kind of, sort of, lot of, a bit, let us, want, wants, expect, expects, tend to,
    supposed to, meant to, goal is, able to, been, itself, themselves, myself, much, many, well, yet, back,
    的, 地, 得, 了, 着, 过, 吗, 呢, 吧, 啊, 都, 均, 也, 还, 就, 才, 又, 把, 将, 被, 让, 使, 所有, 全部, 一切, 任何, 每, 每个, 每次,
    每一个, 每条, 每张, 各, 各个, 一个, 一份, 一次, 一下, 一条, 一遍, 一些, 个, 条, 份, 次, 种, 张, 这, 那, 这个, 这些, 本, 本项目,
    项目, 我, 我们, 你, 自己, 中, 里, 里面, 内, 上, 下, 之, 所, 来, 去, 会, 能, 能够, 有, 做, 进行, 加以, 予以, 出现, 存在, 重要,
    注意, 提示, 警告, 切记, 先, 首先, 最后, 相关, 对应, 相应, 一起, 一并, 及时, 严格, 绝对, 千万, 保持, 固定, 为准, 好, 完, 掉,
    等, 等等, 即, 即可, 则, 正确, 合理, 全, 皆, 随意, 擅自, 显式, 明确, 一致地, 已, 已经, 起来, 之间, 负责, 用于, 用来,
    随, 随着, 一同, 一定要, 通通, 全都, 一概, 任意, 每一, 每项, 每处, 某个, 该项, 这类, 此类, 这种, 各类, 各种, 当中, 之中, 上面, 下面,
    到位, 清楚, 充分, 彻底, 立即, 马上, 事先, 预先, 提前, 主动, 自行, 轻易, 随便, 真正, 得到, 受到, 具有, 具备, 拥有, 留, 留下, 属于,
    干净, 出来, 下来, 进去, 一遍, 一步, 者, 性, 化, 式, 型, 项, 处`};var o=n(53291),s=n(93878),c=n(3946),l=n(3342);let u='[^\\s`,;:()[\\]{}"“”‘!?*<>=|&→—–≤≥\\u2600-\\u27bf\\ud800-\\udfff\\u3000-\\u9fff]',d=RegExp(`\\w+://[!-'*+\\--~]+|${u}+(?::${u}+)*(?:\\(\\))?|[ぁ-ゖ]+|[ァ-ヺー]+|[<>]=|[\\ud800-\\udbff].|\\S`,`g`),f=`a-zA-Z\\u00c0-\\u1fff\\u3040-\\ud7ff`,p=RegExp(`^[${f}][${f}\\d']*$`),m=RegExp(`^[${f}\\d]+(?:-[${f}\\d]+)+$`),h=/^v?(\d+(?:\.\d+)*)(?!xx)([a-z]{1,7}|%)?$/;function g(e){let t=[],n=0;for(let r of(0,l.OS)(e))t.push(..._(e.slice(n,r.start)),`\`${r.text}`),n=r.end;return[...t,..._(e.slice(n))]}function _(e){return(/[^ -~]/.test(e)?e.normalize(`NFKC`).replaceAll(`️`,``):e).replace(/\b(?:ca|wo)n['’]t\b|n['’]t\b/gi,` not`).replace(/\b(?:stop|quit) (?=\w{2,}ing\b)/gi,`skip `).replace(/(?<=\d),(?=\d{3}\b)/g,``).replaceAll(`->`,`→`).replace(/(?<=[ぁ-ゖ前後時合際])、/g,`,`).match(d)??[]}function v(e){let t=e.startsWith("`"),n=t?e.slice(1):function(e){let t=e.replace(/^'+|['’.]+$|['’]s$/g,``);return/^_{0,2}([^_./]+)_{0,2}$/.exec(t)?.[1]??t}(e),[,r,i]=h.exec(n.toLowerCase())??[];return r?[y(`number`,r),...i?[b(i)]:[]]:t?[y(`literal`,n)]:p.test(n)?[b(n)]:m.test(n)?n.split(`-`).flatMap(v):[y(/[a-z\d]/i.test(n)?`literal`:`mark`,n)]}let y=(e,t)=>({kind:e,text:t,stem:t.toLowerCase()});function b(e){let t=e.toLowerCase();return{kind:e===t?`word`:`name`,text:t,stem:(0,c.I)(t)}}let x=e=>e.trim().split(/,\s+/),S=e=>e.trim().split(`
`),C=e=>e.slice(0,/^[a-z]{2}/.test(e)?2:1),w=(0,r._m)(()=>{let e=new Map,t=(t,n,i=!0,a)=>{let o={kind:n,term:t[0]??``,...a};for(let n of t)(0,r.Mr)(e,C(n),{text:n,meaning:o,matchesStem:i,stems:void 0})},n=(e,n)=>S(e).forEach(e=>t(x(e),n)),i=(e,n)=>{let[r=``,i=``]=e.split(`:`);for(let e of i.split(`|`))t(x(e),`choice`,!0,{family:{id:i,isTool:n,topics:r}})};for(let[e,n]of Object.entries(a))t(x(n),e,!1);t(x(`nicht, nie, niemals, kein, keine, keinen, keinem, keiner, verboten, vermeide, vermeiden,
  pas, jamais, aucun, aucune, interdit, évitez, éviter, évite, nunca, jamás, ningún, ninguna, prohibido, evita, evitar,
  evite, não, nao, nenhum, proibido, mai, vietato, evitare, niet, nooit, geen, inte, aldrig, ikke, aldri, älä, nigdy,
  nikdy, asla, jangan, tidak, dilarang, không, đừng, не, нельзя, никогда, запрещено, избегайте, ніколи,
  않는다, 마세요, 말, 금지, 안, لا, אל, לא, नहीं, मत`),`not`,!1),n(s.hU,`verb`),n(s.mP,`relation`),n(`
  add, added, adding, include, contain, provide, supply, attach, carry, accompany, append, insert, introduce, write, written, wrote, author, create, implement, define, declare, specify, mention, bring in, pull in, ship with, come with, 添加, 加, 加上, 加入, 增加, 包含, 包括, 带, 带上, 带有, 附, 附上, 附带, 提供, 补, 补充, 补上, 引入, 写, 编写, 书写, 撰写, 写明, 写上, 注明, 标注, 标明, 创建, 建, 建立, 新建, 新增, 实现, 定义, 声明, 指定, 配, 含, 追加, 作成, 記述, 記載, 書, 実装
  run, ran, execute, invoke, launch, start, start up, spin up, bring up, fire up, boot, trigger, kick off, listen, serve, 运行, 执行, 跑, 启动, 监听, 実行, 実施, 起動
  put, place, live, belong, go, goes, reside, sit, host, house, you will find, you find, be found, 写入, locate, location, store, save, persist, found, 放, 放在, 放到, 放入, 放置, 放进, 存放, 存, 存储, 保存, 储存, 位于, 置于, 位置, 存入, 归入, 置, 格納
  enable, turn on, switch on, activate, active, 开启, 启用, 打开, 激活
  follow, match, mirror, mimic, be consistent with, in line with, adhere to, conform to, comply with, obey, respect, observe, abide by, according to, 遵循, 遵守, 符合, 依照, 遵照
  manage, represent, express, draw, drawn, organize, organise, arrange, lay out, laid out, maintain, govern, handle, deal with,  take care of, power, drive, 管理, 处理, 维护
  wrap, 封装, 包装, 包裹
  set, configure, target, 设置, 设, 设为, 配置为, 设定, 定为`,`lightVerb`),n(o.iW,`scope`),n(`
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
  stack trace, traceback, 堆栈`,`word`),n(`
  file, filename, 文件, 文件名, ファイル
  directory, folder, dir, 目录, 文件夹, ディレクトリ, フォルダ
  app, application, 应用, 程序, 应用程序
  name, naming, named, 命名, 名, 名称, 名字, 取名, 命名法
  version, 版本, 版本号
  value, 值, 取值
  port, 端口, 端口号
  data, content, information, info, text, 数据, 内容, 信息`,`lightNoun`),n(`
  max, maximum, at most, up to, limit, cap, budget, ceiling, upper bound, or less, or fewer, or below, or under, tops, below, ≤, <=, <, 最多, 最大, 最长, 上限, 至多, 以内, 以下, 限制, 限, 控制在, 最高
  min, minimum, minimum supported, oldest supported, at least, or more, or higher, or above, or newer, or later, floor, above, reach, ≥, >=, 至少, 最少, 最小, 最低, 下限, 以上, 达到
  default, by default, 默认, 缺省, 默认情况下`,`bound`),n(`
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
  60, sixty, 六十`,`number`);for(let e of x(`project, repo, repository, monorepo, code, source code, source, codebase, 代码, コード, 源码, 源代码,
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
  字母, 功能点, 技术, 选型`))t([e],`vague`,!1);for(let e of x(`识别, 区别, 类别, 性别, 分别, 特别, 个别, 差别, 不足, 不断, 不变, 不良, 不够, 不仅, 无法, 作用, 作用域, 费用, 占用,
  适用, 常用, 专用, 信用, 滥用, 前置, 前提, 后续, 后置, 后果, 前后, 先后, 向后, 向前, 时长, 时机, 时序, 时效, 时钟, 小时, 延时, 即时,
  主要, 必要, 概要, 要点, 要素, 可能, 可靠, 可见, 可视化, 可维护, 认可, 过度, 过多, 过长, 过大, 经过, 排除, 消除, 除法, 认为, 以太, 若干,
  参与, 在线, 离线, 正在, 对话, 对接, 对称, 对比度, 成员, 成本, 组成, 构成, 形成, 造成, 自由, 由此, 从库, 主从, 主库, 走查, 按键, 导向,
  方向, 面向, 单向, 双向, 反向, 等级, 中断, 中台, 命中, 集中, 内置, 内核, 内嵌, 内网, 上游, 下游, 下标, 下拉, 下单, 上报, 文本, 副本,
  基本, 本身, 能力, 智能, 地图, 地区, 地域, 条目, 条款, 得分, 去重, 会员, 会议, 优先级, 层级, 供应, 适应, 响应式, 申请, 邀请, 仅供,
  故障, 事故, 故事, 订单, 支付, 库存, 定位, 定制, 回归, 分布式, 分类, 分层, 分割, 分析, 动作, 活动, 驱动, 滚动, 移动端, 推荐位,
  表格, 表达, 表示, 表头, 报表, 图表, 行业, 行号, 换行, 序列, 序号, 包名, 大纲, 小数, 小程序, 字典, 数字, 数学, 加速, 带宽, 开关,
  网关, 关键, 关键字, 关系, 调度, 调优, 改进, 修饰, 读写, 存量, 增量, 全量, 发现, 统计, 监听器, 拦截器, 过滤器, 处理器,
  依存, 本番`))t([e],`word`);for(let[e,...n]of S(s.$R).map(x))t(n,`word`,!1,{term:e,isNegated:!0});for(let e of S(`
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
  language spelling english: british english, british, uk english | american english, american, us english`))i(e,!0);for(let e of S(`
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
  : daily, nightly, every day, 每天, 每日 | weekly, every week, 每周 | monthly, every month, 每月 | hourly, every hour`))i(e,!1);return e}),T=(0,r.Bj)(e=>/^[\u3400-\u9fff]+$/.test(e)?e.split(``):g(e).flatMap(v).map(({stem:e})=>e));function E({text:e,stem:t}){let n=t.length>2?t.slice(0,-1):t,r=[],i,a;for(let o of w().get(C(t))??[]){if(!o.text.startsWith(n))continue;let s=o.stems??=T(o.text);s[0]===t&&(s.length>1?r.push(o):o.text===e||D(e,o)?i??=o:o.matchesStem&&(a??=o))}return{own:i??a,phrases:r.sort((e,t)=>(t.stems?.length??0)-(e.stems?.length??0))}}let D=(e,{text:t,meaning:{kind:n}})=>[`word`,`vague`].includes(n)&&e===`${t.replace(/y$/,`ie`)}s`,O=[[/な(?:ければ|くては|いと)(?:なら|なり|いけ)/,`must`],[/なくても/,`optional`],[/[てで]も(?:よい|いい|かまい)/,`allow`],[/ない|ません|^せず/,`not`],[/たら|れば|とき/,`endsCondition`],[/ください|こと$|ましょう|べき/,`must`]],k=/ください|ましょう|ません|ない|なら|なり|いけ|なければ|なくて|ように|こと|べき|ます|です|ある|あり|いる|して|する|され|すべて|とき|たら|れば|よい|いい|[したてでるはもにの]/g;var A=n(36329);function j(){let e=(0,r.Bj)(e=>v(e).map(e=>{if(e.kind===`literal`)return{word:e,alone:[function(e,t){let n=e.replace(/^\.\/(?=.)|(?<=.)(?:\/|\(\))$/g,``),r=n.split(` `).map(e=>{if(/^[a-z][a-z\d]*(?:-[a-z]+)*$/i.test(e))return t(e);let n=e.toLowerCase();return[M(E({kind:`word`,text:n,stem:n}).own?.meaning??{kind:`word`,term:n},e)]}),[i,...a]=r.flat();if(i?.kind===`choice`&&a.length===0)return M(i,e);let o=i?.family?.isTool?i:void 0,s=r.flat().flatMap(e=>(0,A.az)(e)?e.term:[]);return M({kind:`literal`,term:n,parts:s.length>0?s:[`\`${n}`],tool:o},e)}(e.text,t)],phrases:[]};let{own:n,phrases:r}=E(e);return{word:e,alone:n?[M(n.meaning,e.text)]:N(e),phrases:r}})),t=t=>{let n=[];for(let r of g(t))n.push(...e(r));{let e=[];for(let t=0,r;r=n[t];){let i=e.at(-1)?.kind===`number`?R(n,t):void 0,a=F(n,t),o=(i??a)?.stems?.length??1;if(i)e.push(z(e.pop(),i));else if(a)e.push(M(a.meaning,I(n.slice(t,t+o))));else for(let i of r.alone)e.push(V(i,e.at(-1),n[t+1]?.word));t+=o}return e}};return t}let M=({kind:e,term:t,parts:n,family:r,tool:i,dimension:a,isNegated:o,unknown:s},c)=>({kind:e,term:t,text:c,parts:n,family:r,tool:i,dimension:a,isNegated:o,unknown:s});function N({kind:e,text:t,stem:n}){return/^[ぁ-ゖ]/.test(t)?function(e){let t=O.find(([t])=>t.test(e))?.[1]??`filler`,n=/^(?:から|まで|より)/.exec(e)?.[0]??e.replace(/^すべて/,``).slice(1).replace(k,``),r={kind:t,term:t,text:e};return n.length>1?[{kind:`word`,term:n,text:n},r]:[r]}(t):e===`word`||e===`name`?[M({kind:`word`,term:n,unknown:e},t)]:e===`mark`?[]:[M({kind:e,term:t},t)]}let P=(e,t,n=[])=>n.every((n,r)=>e[t+r]?.word.stem===n),F=(e,t)=>e[t]?.phrases.find(({text:n,stems:r})=>P(e,t,r)&&(!/^[a-z]+ed /.test(n)||n.startsWith(`${e[t]?.word.text??``} `))),I=e=>e.map(({word:e})=>e.text).join((0,A.oD)(e[0]?.word.text??``)?``:` `),L=(0,r._m)(()=>Object.entries(i).flatMap(([e,t])=>t.flatMap(([t,n])=>x(n).map(n=>({name:n,stems:T(n),dimension:e,worth:t})))).sort((e,t)=>t.stems.length-e.stems.length)),R=(e,t)=>L().find(({stems:n})=>P(e,t,n)),z=({term:e,text:t},{name:n,worth:r,dimension:i})=>M({kind:`number`,term:`${Number(e)*r} ${i}`,dimension:i},`${t} ${n}`),B=(0,r._m)(()=>new Set(x(`type, call, function, method, package, module, keyword, operator, flag, option, hook, helper,
  annotation, decorator, attribute, property, prop, field, column, header, branch, class, component, macro, script, tag,
  element, variable, directive, comment, crate, gem, utility, wrapper, object, alias, prefix, clause, parameter`)));function V(e,t,n){let r=(t,n=e.term)=>M({kind:t,term:n},e.text);return e.text===`go`&&!/^(?:in|into|to|on|under|through)$/.test(n?.text??``)?r(`scope`,`golang`):t?.term===`non`?r(`scope`,`non ${e.term}`):t?.kind===`literal`&&B().has(e.text.replace(/s$/,``))?r(`vague`):e}let H=(0,r.Bj)(e=>new Set(U()(e).flatMap(({kind:e,term:t})=>e===`comma`?[]:t))),U=(0,r._m)(j)}),53291:((e,t,n)=>{n.d(t,{Tm:()=>a,iW:()=>r,ur:()=>i});let r=`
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
  other, another, remaining, else, 其他, 其余, 其它`,i=`rule, guideline, guidance, guide, principle, instruction, policy, preference, tip, hint,
  notes, reminder, overview, summary, general, common, core, key, basic, best, good, quick, essential, additional, misc,
  miscellaneous, golden, checklist, reference, requirements, constraint, following, workflow, development, coding,
  quality, test, git, commit, pr, branch, review, security, performance, error, log, document, comment, format, lint,
  build, setup, dependency, package, manager, management, environment, config, architecture, structure, type, import,
  design, contributing, agent, ai, assistant, memory, context, stack, tech, communication, reply, language, bad, wrong, anti,
  detail, task, control, philosophy, behavior, getting, started, claude.md, agents.md, 规则, 原则, 指南, 事项, 准则, 概述, 基本,
  核心, 如下, 编码, 技术栈, 常用, 约束`,a=`example, option, alternative, scenario, phase, stage, variant, template, mistake, pitfall,
  gotcha, trap, red flag, troubleshooting, symptom, 场景, 阶段, 陷阱, 误区, 常见错误, 踩坑`}),93878:((e,t,n)=>{n.d(t,{$R:()=>a,hU:()=>r,mP:()=>i,vo:()=>o});let r=`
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
  design, 设计`,i=`
  call, 调用, 调
  import, 导入

  depend, dependency, dep, deps, 依赖
  extend, inherit, inheritance, subclass, derive, 继承
  reference, refer, link, cite, 引用, 关联
  access, hit, talk to, connect to, reach out to, contact, communicate with, interact with, 访问
  override, overridden, overwrite, 重写
  convert, transform, 转换, 转
  replace, 替换`,a=`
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
  accept, reject, rejects, rejected, refuse, refused, 拒绝`,o=`delete, stop, ignore, replace, rollback, swallow, mock, mask, rename, move, close,
  ask, report, fix, migrate, minimize, reduce, prevent, discard, eliminate, deprecate, restrict, mark, review, search`})};