/** The words that change what a sentence claims. In prose, "§" stands for a code span, link or path. */

/** Joins comma-separated patterns. Those in `spaced` match whole words, and those in `unspaced` match anywhere. */
function createCue(spaced: string, unspaced = ''): RegExp {
  const join = (phrases: string) => phrases.trim().split(/,\s+/).join('|');
  return new RegExp(`\\b(?:${join(spaced)})(?![\\w-])${unspaced && `|${join(unspaced)}`}`, 'i');
}

/** A heading or lead-in over a record of the past or a plan. */
export const LOG_HEADING = createCue(
  `change ?log, (?:^|(?:version|change|revision|release|development|project|update) )history, release notes, what['’]s new,
  recent (?:\\w+ )?(?:changes|updates|work|activity|fixes|improvements), (?:key|breaking) changes, roadmap, planned, future,
  proposed, completed, removed, deleted, obsolete, migration (?:notes|from), 20\\d\\d-\\d\\d(?:-\\d\\d)?, \\w+ \\d\\d?,\\s20\\d\\d`,
  '更新日志, 变更记录, 历史记录, 路线图, 规划, 计划, 已删, 已移除, 履歴, 予定, ロードマップ',
);

/** After a name: the text itself says that it is absent. */
export const STATED_ABSENCE = createCue(
  `(?:was|were|been) \\W{0,2}(?:removed|deleted|retired|dropped|renamed|replaced), (?:is|are) \\W{0,2}(?:gone|dead|obsolete),
  (?<=^\\W*)(?:removed|deleted|was|were), no longer exists?, never (?:existed|landed), (?:does|do)(?: not|n['’]t) exist`,
  '已被?(?:删除|移除), 不存在, ~~',
);

/** Anywhere in the sentence: it may describe a change or an earlier state. */
export const HISTORY_EVENT = createCue(
  `was, were, lived, former(?:ly)?, previously, originally, (?<!(?:is|are|be) )used to (?:be|have|live|carry|exist), removed, deleted,
  dropped, retired, deprecated, obsolete, no longer, gone, replac(?:es|ed), supersede[sd], renamed, re-?(?:introduce|add|create),
  (?:migrated|upgraded|switched|moved|ported|extracted|split|forked) (?:\\w+ )?(?:from|out of), (?:add|bring)\\w* \\S+ back`,
  '原来, 原先, 以前, 曾, 已删, 删除了, 移除, 废弃, 弃用, 不再, 取代, 替代, 削除, 廃止, 삭제, 제거, ~~',
);

/** Before a name these may place it in the past. After it, they usually describe its content. */
export const HISTORY_QUALIFIER = createCue(
  'had, old(?:er)?, legacy, previous, ago, until, since, historical(?:ly)?, restore',
  '之前, 旧',
);

/** Earlier in the sentence: what follows is an illustration. */
export const EXAMPLE = createCue(
  `e\\.g, eg, ex(?=[:.]), for instance, examples?, such as, typically, like, say, suppose, imagine, hypothetical, its own,
  (?:kebab|snake|camel|pascal)[-_ ]?case, named, called, naming, name \\w+ after, (?:cite|write|format)\\b.* as(?=\\W*$), (?:the|this) form(?:at)?,
  ej(?=[:.]), ejemplos?, exemplos?, exemples?, esempio, beispiel(?:e|sweise)?, z\\. ?b`,
  '例如, 比如, 示例, 举例, 如[：: ], 命名, 例えば, 例[：:], 예[：:], 예시, 예를, например, пример',
);

/** Earlier in the clause: a person or a program is yet to create it. */
export const CREATION = createCue(
  `create[sd]?, creating, writes?, writing, saves?, (?:add an?|new)(?!.* (?:in|to|via|from|with) $), in an?, generat(?:e[sd]?|ing),
  produces?, emits?, scaffolds?, outputs?, builds, copies, persists?, written, saved, downloaded, installed, copied, exported,
  cached, logged, persisted, (?:built|compiled|bundled) (?:in)?to, will, would, could, future, crear?, cri(?:e|ar), cr[ée]er, erstellen?`,
  '创建, 新建, 新增, 保存, 需要?实现, 作成, 생성, созда, 生成, 输出, 写入, 导出, 出力',
);

/** Earlier in the clause: it need not exist. */
export const CONDITION = createCue(
  `if, unless, whether, optional(?:ly)?, no, not, never, doesn['’]t, without, instead of, rather than, looks? for, checks? for,
  falls? back, nunca, não, jamais, nicht, keine?, opcional`,
  '如果, 若, 可选, 没有, 无需, 不需要, 而不是, 而非, если',
);

/** An action that can be forbidden only for something that exists, as in "never edit X". */
export const MODIFICATION = createCue('edit, modify, touch, change, skip, forget, bypass', '修改, 编辑, 改');

/** Shortly after a name, or in a comment on it: it need not exist. */
export const OPTIONAL_REMARK = createCue(
  `if (?:it |they |one |you )?(?:is |are )?(?:exists?|have|present|available|any|needed|missing|configured|using|applicable|defined),
  when present, optional(?:ly)?, (?:auto-?)?generated, (?:auto-)?created, (?:git-?)?ignored, untracked, currently empty,
  (?:not|never) (?:yet|committed|tracked|checked in|in git|used), local[- ]only, at runtime, planned, future, proposed, todo,
  tbd, (?<!ready )to be \\w+, will be, coming soon, submodule, hypothetical, as an? (?:\\w+ )?example, opcional, optionnel, futuro, generado, gerado,
  generiert, si existe, se existir`,
  `如果?存在, 若存在, 如果?有, 可选, 自动生成, 生成的, 自动创建, 运行时, 忽略, 不提交, 不入库, 计划中, 规划中, 待[建创实开],
  自動生成, 予定, あれば, 未作成, 未実装, [にをの]作成, 新規, を生成, に出力, 예정, 생성, 있으면`,
);

/** A heading or lead-in over names that are invented, generated or planned. */
export const HYPOTHETICAL_HEADING = createCue(
  `examples?, naming, generated, outputs?, artifacts, creates?, generates?, produces?, runtime (?:data|files), (?:saved|written) (?:to|in),
  todo, suggested, deprecated, (?:recommended|target) (?:\\w+ )?(?:structure|layout), ejemplos?, exemplos?, exemples?, beispiele?`,
  '示例, 例子, 命名, 生成, 输出, 产物, 出力, 待办, 废弃, 예시, пример',
);

/** Near a name: it belongs to something other than this repository's files. */
export const OTHER_PROJECT = createCue(
  `github\\.com/[\\w-]{1,40}/[\\w.-]{1,100}(?=\\)), upstream, home directory, bucket, (?:in|of|from) (?:the )?(?:§|that) repo(?:sitory)?,
  (?:consumer|downstream) apps?, users? (?:copy|copies|creates?), (?:other|another|separate|sibling|external|private|target|demo|downstream|consumer|user['’]s|their|your(?: own)?|\\w{1,30}-[\\w-]{1,30}\\W?) (?:mono)?(?:repo|repositor(?:y|ie)|project)s?`,
  '上游, 另一个仓库, 独立仓库, 別リポジトリ',
);

/** Near a name: it may be about a release, a branch or a planned change. */
export const OTHER_REVISION = createCue(
  '(?<=^\\W*|\\b(?:in|on|for|before|after|the|of|at|under|with) \\W?)v\\d+(?:\\.\\w+)*, \\d+\\.x, (?:version|release|branch) [\\w-]*\\d[\\w.]*, rename, going away, backport\\w*',
);

/** In a sentence with a value: it is required or special, and need not follow the code. */
export const VALUE_CONDITION = createCue(
  `(?:in|for) (?:the )?(?:tests?|ci), debug\\w*, staging, production, locally, keep, must, never, do not, don['’]t, temporar\\w+,
  reproduc\\w+, downgrade, workaround, too, if, unless`,
  '调试, 生产, 必须, 不要',
);

/** Directly before a name: the reader is sent to it. */
export const POINTER = createCue(
  '(?:see|read|in|under|at|edit|update|check|follow|consult|refer to|run|via|from|use|files?|location)(?=[\\s*:]*(?:the )?$)',
  '(?:见|参考|位于|在|查看|阅读|修改|运行|参照)[\\s*:：]*$',
);
