/**
 * Words that give a sentence its shape, by the part they play. A single word here matches only as written, because
 * stems would confuse "except" with "exceptions" and "important" with "import".
 */
export const GRAMMAR = {
  /** Forbids what follows. */
  not: `not, never, no, nor, neither, none, nothing, nobody, no one, no longer, cannot, dont, refrain from,
    stay away from, steer clear of, keep away from, under no circumstances, at no point, on no account, forbid, ban,
    prohibit, disallow, bad:, wrong:, incorrect:, anti pattern:, 反例:, ❌, 🚫, ⛔, ✗, ✘, ❎,
    不, 别, 勿, 请勿, 切勿, 不要, 不得, 不能, 不可, 不可以, 不准, 不许, 不应, 不应该, 不该, 不允许, 不再, 禁止, 严禁, 杜绝,
    切忌, 绝不, 决不, 永不, 从不, 不能够, 不會, 不会, 嚴禁, 請勿, 別`,
  /** Forbids, but leaves room for exceptions. */
  avoid: `avoid, avoids, avoiding, try not to, shy away from, resist, 避免, 少用, 不建议, 不推荐, 不宜, 尽量不, 尽量不要, 尽量别, 慎用`,
  /** Forbids what it is said of, wherever it stands. */
  banned: `forbidden, prohibited, banned, disallowed, discouraged, deprecated, avoided, off limits, unacceptable, no go, no no, not an option,
    outlawed, barred, frowned upon, 被禁止, 已废弃, 已弃用, 不被允许`,
  /** Verbs and states that negate their object: "never skip X" requires X. */
  omit: `skip, skips, skipped, skipping, omit, omits, omitted, omitting, leave out, left out, leave off, forget, forgo,
    neglect, exclude, excluded, excludes, bypass, bypassing, bypassed, free of, free from, out of, lack, lacks,
    跳过, 省略, 遗漏, 漏掉, 漏写, 忘记, 忘了, 缺少, 缺失, 没有, 绕过, 省去`,
  disable: `disable, disables, disabled, disabling, turn off, switch off, off, deactivate, deactivated,
    关闭, 禁用, 关掉, 停用`,
  allow: `may, can, allowed, allow, permitted, acceptable, tolerated, fine, ok, okay, feel free to, free to, welcome,
    可以, 允许, 可, 准许`,
  waive: `optional, optionally, not required, not necessary, not needed, not mandatory, no need, not need, need not,
    not have to, unnecessary to, up to you, 可选, 可以不, 可不, 无需, 无须, 不必, 不需要, 不需, 不强制, 非必须, 非必填, 选填, 可省略`,
  must: `must, should, shall, always, need, needs, needed, require, requires, required, mandatory, compulsory, obligatory,
    have to, ought to, ensure, make sure, be sure, remember to, expected to, please, enforce, enforced, non negotiable,
    必须, 务必, 需要, 需, 须, 要, 应, 应该, 应当, 一律, 统一, 始终, 总是, 一定, 请, 确保, 保证, 记得, 强制, 要求,
    必填, 必須, 永远`,
  prefer: `prefer, prefers, preferred, preferable, preferably, favor, favour, favored, favoured, opt for, choose, pick,
    recommended, recommend, encouraged, prioritize, prioritise, 优先, 首选, 推荐, 建议, 尽量, 尽可能, 倾向, 倾向于, 最好`,
  only: `only, exclusively, solely, nowhere else, nothing else, the one place, 只, 仅, 只能, 只许, 只准, 只允许, 仅限, 只有`,
  use: `use, uses, used, reach for, stick to, stick with, go with, rely on, adopt, leverage, utilize, utilise, employ,
    standardize on, standardise on, make use of, resort to, 使用, 用, 采用, 选用, 改用, 利用, 运用, 採用`,
  be: `is, are, be, was, were, been, being, am, =, equals, 是, 为, 作为, 等于`,
  /** Introduces the alternative that is turned down. */
  rather: `instead of, rather than, in place of, in preference to, as opposed to, better than, beats, ahead of, comes before, more important than, takes priority over,
 takes precedence over, trumps, and not, but not,
    而不是, 而非, 代替, 替代, 取代, 而不用, 而不要, 优于, 优先于, 胜过, 其次才是`,
  over: `over`,
  without: `without, 未经, 不经, 不经过, 未经过`,
  exceed: `exceed, exceeds, exceeding, more than, longer than, larger than, greater than, bigger than, higher than,
    deeper than, go over, go above, go beyond, go past, 超过, 超出, 大于, 多于, 高于`,
  fallShort: `less than, fewer than, shorter than, lower than, smaller than, drop below, fall below, go below,
    低于, 少于, 小于`,
  /** What follows, to the end of the sentence, gives a reason or an example. */
  aside: `because, since, so that, otherwise, or else, as it, as they, as this, as that, due to, given that, to avoid,
    to prevent, to ensure, which, e.g, eg, for example, for instance, such as, why:, reason:, rationale:, example:,
    原因:, 理由:,
    因为, 否则, 以免, 以便, 以防, 免得, 不然, 避免因, 这样, 便于, 方便, 防止, 例如, 比如, 原因是, 以确保, 以保证, 以避免`,
  /** Opens a reason that ends at the next comma. */
  purpose: `in order to, 为了, 为避免, 为防止, 为保证, 为确保, 为便于, 为方便, 由于`,
  so: `so, that is why, which is why, therefore, hence, thus, 所以, 因此, 故`,
  except: `unless, except, excepting, other than, apart from, aside from, as an exception, one exception, only exception,
    sole exception, an exception to, an exception for, the exception, exception to, exception is, carve out, last resort,
 is an exception, are an exception, are exceptions, make an exception, exempt, exempted, exemption, overrides this, special case, escape hatch, sparingly,
    exception:, exceptions:,
    not apply, not only, not just, not always, not necessarily, 不只, 不一定, outside, in general, generally, normally, usually, in principle,
    除非, 除了, 除, 除外, 例外, 特例, 之外, 以外, 原则上, 一般, 通常, 特殊情况, 豁免, 不受`,
  when: `if, when, whenever, while, where, wherever, once, until, in case, as long as, upon, during,
    如果, 若, 当, 一旦, 遇到, 如需, 如有, 假如, 只要`,
  /** Follows its condition. */
  whenSo: `时, 的时候, 时候, 的话, 情况下, 期间`,
  before: `before, prior to`,
  after: `after`,
  /** Follows the later step. */
  beforeThat: `前, 之前, 以前`,
  then: `then, followed by, →, ->, 后, 之后, 以后, 再, 然后, 随后, 接着, 方可, 才能`,
  means: `with, go through, goes through, based on, built on, on top of, by means of, by running, using, via, through, by, as, 通过, 以, 借助, 基于, 走, 由, 交给, 按, 按照, 经由`,
  within: `in, inside, within, under, at, into, 在, 于, 到, 至`,
  for: `for, on, across, per, about, regarding, against, 对, 对于, 针对, 关于, 给`,
  to: `to, onto, toward, towards, 成, 向`,
  from: `from, 从, 来自, 取自`,
  and: `and, &, +, plus, as well as, 和, 与, 及, 以及, 并, 并且, 且, 同时, 跟`,
  or: `or, and/or, 或, 或者, 或是`,
  but: `but, however, whereas, 但, 但是, 而是, 不过, 而`,
  that: `that, whose`,
  pronoun: `it, they, them, their, its, this, these, those, 它, 其, 它们, 该, 此`,
  filler: `✅, ✔, ✓, a, an, the, of, all, any, every, each, some, both, either, you, your, yours, we, our, us, i, me, my, one, ones,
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
    干净, 出来, 下来, 进去, 一遍, 一步, 者, 性, 化, 式, 型, 项, 处`,
};

/** Punctuation, by the part it plays. */
export const MARKS = { comma: ',', and: '、', stop: ';', colon: ':', dash: '—', open: '(', close: ')' };

/** Negations of other languages. They set the polarity, so that a rule is never taken for a copy of its opposite. */
export const FOREIGN_NEGATIONS = `nicht, nie, niemals, kein, keine, keinen, keinem, keiner, verboten, vermeide, vermeiden,
  pas, jamais, aucun, aucune, interdit, évitez, éviter, évite, nunca, jamás, ningún, ninguna, prohibido, evita, evitar,
  evite, não, nao, nenhum, proibido, mai, vietato, evitare, niet, nooit, geen, inte, aldrig, ikke, aldri, älä, nigdy,
  nikdy, asla, jangan, tidak, dilarang, không, đừng, не, нельзя, никогда, запрещено, избегайте, ніколи, ない, ません,
  べからず, 避け, 않는다, 마세요, 말, 금지, 안, لا, אל, לא, नहीं, मत`;

/** Words of headings and lead-ins whose items are things not to do. */
export const FORBIDDING_LABELS = `bad, wrong, incorrect, anti pattern, antipattern, donts,
  反例, 错误示例, 错误做法, 反模式, 禁忌`;

/** Words of headings and lead-ins whose items may name a fault or its cure. Only outright orders count there. */
export const WARNING_LABELS = `mistake, pitfall, gotcha, trap, red flag, troubleshooting, symptom, 陷阱, 误区, 常见错误, 踩坑`;
