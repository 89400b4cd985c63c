// The words of a pointer, in each supported language.

export type Language = 'en' | 'zh' | 'ja';

/** Returns the language of `text` by its script. Code and paths count as English, so a small share decides. */
export function detectLanguage(text: string): Language {
  const count = (script: RegExp) => text.match(script)?.length ?? 0;
  const [kanaCount, hanCount] = [count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu), count(/\p{sc=Han}/gu)];
  if ((kanaCount + hanCount) * 12 <= count(/[a-z]/gi)) return 'en';
  return kanaCount * 4 > hanCount ? 'ja' : 'zh';
}

export interface Phrases {
  /** Joins alternatives and enumerations. */
  or: (items: readonly string[]) => string;
  and: (items: readonly string[]) => string;
  before: (tasks: readonly string[]) => string;
  workOn: (subject: string) => string;
  edit: (path: string) => string;
  run: (command: string) => string;
  workIn: (directory: string) => string;
  /** `isClause` is false if `when` is a noun phrase. */
  read: (when: string, link: string, isClause: boolean) => string;
  covers: (subjects: string) => string;
  others: string;
  /** The occasion if the text suggests no task. */
  needsDetails: string;
}

const joinWith = (separator: string, last: string) => (items: readonly string[]) =>
  [items.slice(0, -1).join(separator), ...items.slice(-1)].filter(Boolean).join(last);

export const PHRASES: Record<Language, Phrases> = {
  en: {
    or: joinWith(', ', ' or '),
    and: joinWith(', ', ' and '),
    before: (tasks) => `Before you ${joinWith(', ', tasks[0]?.includes(' or ') ? ', or ' : ' or ')(tasks)}`,
    workOn: (subject) => `work on ${subject}`,
    edit: (path) => `edit ${path}`,
    run: (command) => `run ${command}`,
    workIn: (directory) => `work in ${directory}`,
    read: (when, link, isClause) => `${when}${isClause ? ',' : ':'} read ${link}.`,
    covers: (subjects) => ` It covers ${subjects}.`,
    others: 'related subjects',
    needsDetails: 'When you need the details or examples',
  },
  zh: {
    or: joinWith('、', '或'),
    and: joinWith('、', '，以及'),
    before: (tasks) => `在${tasks.join('，或')}之前`,
    workOn: (subject) => `处理${subject}相关的任务`,
    edit: (path) => `修改 ${path} `,
    run: (command) => `运行 ${command} `,
    workIn: (directory) => `修改 ${directory} 下的文件`,
    read: (when, link, isClause) => `${when}${isClause ? '，' : '：'}请阅读 ${link}。`,
    covers: (subjects) => `内容包括${subjects}。`,
    others: '其他相关主题',
    needsDetails: '需要详细说明或示例时',
  },
  ja: {
    or: joinWith('、', '、または'),
    and: joinWith('、', '、'),
    before: (tasks) => `${tasks.join('前や、')}前に`,
    workOn: (subject) => `${subject}に関わる作業をする`,
    edit: (path) => `${path} を編集する`,
    run: (command) => `${command} を実行する`,
    workIn: (directory) => `${directory} で作業する`,
    read: (when, link, isClause) => `${when}${isClause ? '' : '：'} ${link} を読んでください。`,
    covers: (subjects) => `${subjects}を扱っています。`,
    others: 'その他の関連事項',
    needsDetails: '詳細や例が必要なときは',
  },
};
