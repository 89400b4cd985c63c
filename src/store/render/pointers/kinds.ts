import type { Language } from './phrases.js';
import { compileWords } from './vocabulary.js';

/** A kind of topic: the words of its headings, and the task that needs it, as a verb phrase in each language. */
export type TopicKind = { words: RegExp; isSpecific: boolean } & Record<Language, string>;

// Each row has the English word stems, the other words, and the task in English, Chinese and Japanese.
/** These apply to any heading with one of their words. The first that matches wins. */
const SPECIFIC_KINDS = `
troubleshoot, debug, (?:common|known) (?:issue|problem|error), faq | 故障排[除查], 排查, 调试, 常见问题, トラブルシューティング, デバッグ, よくある問題 | debug an error or unexpected behavior | 排查错误或异常行为 | エラーや予期しない動作を調べる
changelog | 更新日志, 変更履歴 | write a changelog entry | 编写更新日志 | 変更履歴を書く
releas, publish, versioning | 发布, 发版, リリース | prepare a release or bump a version | 发布或升级版本 | リリースやバージョン更新を行う
deploy | 部署, デプロイ | deploy or change the deployment | 部署或修改部署方式 | デプロイやその設定変更を行う
ci\\b, continuous integration, github actions | 持续集成, 継続的インテグレーション | change a CI workflow or look into a failed run | 修改 CI 流程或排查 CI 失败 | CI の変更や失敗の調査をする
database | 数据库, データベース | change the database schema or a query | 修改数据库结构或查询 | データベースのスキーマやクエリを変更する
performance, benchmark, profiling | 性能, パフォーマンス, ベンチマーク | measure or tune performance | 测量或优化性能 | 性能を測定・改善する
test(?:s|ing)?\\b | 测试, テスト | write or change tests | 编写或修改测试 | テストを作成・変更する
install, setup, (?:development|dev|local) environment, prerequisite, getting started, quick ?start | 安装, 快速开始, 环境搭建, セットアップ, インストール, 環境構築 | set up a development environment | 搭建开发环境 | 開発環境を準備する
dependenc, tech(?:nical|nology)? stack, technologies | 依赖, 技术栈, 依存関係, 技術スタック | add, upgrade or choose a dependency | 新增、升级或选择依赖 | 依存関係を追加・更新する
documentation(?! links), markdown | 文档, ドキュメント | write or edit documentation | 编写或修改文档 | ドキュメントを書く
error handling | 错误处理, エラーハンドリング, エラー処理 | write code that raises or handles errors | 编写抛出或处理错误的代码 | エラーを扱うコードを書く
pull request, prs?\\b, commit(?:s|ting)?\\b(?<!-commit), branching | 提交, 分支, プルリクエスト, コミット, ブランチ | commit or open a pull request | 提交代码或创建拉取请求 | コミットやプルリクエストを作成する
code review | 代码审查, コードレビュー | review a change | 审查代码 | 変更をレビューする
github issue, issue track | 议题, イシュー | open or update an issue | 创建或更新议题 | イシューを作成・更新する`;

/** These apply only if the heading has no other subject: "Tensor Architecture" is about tensors. */
const GENERIC_KINDS = `
gotcha, pitfall, caveat, mistake | 陷阱, 注意事项, 注意事項, 落とし穴 | change code that you do not know well | 修改不熟悉的代码 | 不慣れなコードを変更する
config, environment, settings, variables | 配置, 环境变量, 設定, 環境変数 | add or change a setting or an environment variable | 新增或修改配置与环境变量 | 設定や環境変数を追加・変更する
api\\b, endpoint, routes | 接口, 端点, エンドポイント | call or change the API | 调用或修改接口 | API を利用・変更する
security | 安全, セキュリティ | change security-sensitive code | 修改涉及安全的代码 | セキュリティに関わるコードを変更する
structure, layout, organi[sz]ation, director, files\\b, paths, locations, map\\b | 结构, 目录, 文件, 構造, 構成, ディレクトリ | look for a file or decide where new code goes | 查找文件或确定新代码的位置 | ファイルの場所を探す
architectur, design, decision, concept, internals, implementation, components | 架构, 设计, 概念, 组件, アーキテクチャ, 設計 | add a component or change how components interact | 新增组件或调整组件间的协作 | コンポーネントの追加や連携の変更を行う
git\\b, branch | Git 工作流 | create a branch or commit | 创建分支或提交代码 | ブランチやコミットを作成する
issues?\\b, labels | 标签, ラベル | open or label an issue | 创建议题或添加标签 | イシューの作成やラベル付けをする
command, scripts | 命令, 脚本, コマンド | run a project command that is not listed here | 运行此处未列出的项目命令 | ここにないコマンドを実行する
style, convention, standard, pattern | 规范, 风格, 規約, スタイル, パターン | write new code | 编写新代码 | 新しいコードを書く
feature, roadmap, status, future, enhancement | 功能, 特性, 機能, ロードマップ | plan or change a feature | 规划或修改功能 | 機能を計画・変更する
resource, links, references, further reading, support, contact | 参考, 资源, 資料, リンク | look for further documentation or help | 查找更多文档或寻求帮助 | 関連資料を探す`;

const parseKinds = (table: string, isSpecific: boolean): TopicKind[] =>
  table
    .trim()
    .split('\n')
    .map((row) => {
      const [english = '', others = '', en = '', zh = '', ja = ''] = row.split(' | ');
      return { words: new RegExp(`(?:${compileWords(english, others).source})\\w*`, 'gi'), isSpecific, en, zh, ja };
    });

export const TOPIC_KINDS = [...parseKinds(SPECIFIC_KINDS, true), ...parseKinds(GENERIC_KINDS, false)];

/** The words that do not narrow a heading's subject: "Key Design Decisions" is about design. */
const FILLER = new RegExp(
  compileWords(
    `(?:project|repo|repository|codebase|code|coding|development|dev|common|key|core|main|important|critical|general|basic|advanced|available|additional|useful|essential|quick|high|level|local|current|implemented|tech|technical|system|file|module|github|and|the|of|for|with|to|avoid|overview|guides?|guidelines?|strategy|process|workflows?|management|notes?|details?|tips|best|practices?|considerations?|requirements?|information|instructions?|reference|usage|summary|contents?|points|steps|tasks?|rules?|examples?|new|read|explained|recommended)\\b`,
    '项目, 核心, 主要, 关键, 常用, 开发, 代码, 新增, 概述, 概览, 指南, 说明, 流程, 策略, 管理, 最佳实践, 和, 与, プロジェクト, 開発, 概要, ガイド, 戦略, ベストプラクティス, よく使う, の, と',
  ).source,
  'gi',
);

export const hasOnlyFiller = (text: string): boolean => !/\p{L}/u.test(text.replace(FILLER, ''));

/** Returns the kind that accounts for every word of `subject`. */
export const findExactKind = (subject: string): TopicKind | undefined =>
  TOPIC_KINDS.find(({ words }) => subject.search(words) >= 0 && hasOnlyFiller(subject.replace(words, '')));

export const findTopicKind = (subject: string): TopicKind | undefined =>
  TOPIC_KINDS.find(({ words, isSpecific }) => isSpecific && subject.search(words) >= 0) ?? findExactKind(subject);
