import { getBaseName } from '../../../model/file-tree.js';
import { TOPIC_DESTINATION } from '../index-lines.js';
import { findExactKind, findTopicKind, TOPIC_KINDS } from './kinds.js';
import { type Language, PHRASES, type Phrases } from './phrases.js';
import type { OutlineSection, Segment } from './segments.js';
import {
  findMainCommand,
  findMainPath,
  isInformative,
  listIdentifiers,
  listLabels,
  listTitles,
  splitSubtrees,
  toSubject,
} from './subjects.js';
import { isOrder } from './vocabulary.js';

export interface PointerOptions {
  language: Language;
  /** The link destination, relative to the file that holds the pointer. */
  destination: string;
  /** The heading above all chapters, which says nothing about any of them. */
  documentTitle?: string;
  /** Omits the sentence on what the topic covers, if the heading's kind already says when to read it. */
  isBrief?: boolean;
  /** A person's wording, which replaces the generated one. */
  when?: string;
  /** Whether a path that the text names exists. A pointer must not repeat a stale path. */
  exists?: (path: string) => boolean;
}

const MAX_SUBJECT_CHARACTERS = 150;
const MAX_LABELS = 6;
const MAX_IDENTIFIERS = 3;
/** A longer heading is a sentence, and cannot be the object of another. */
const MAX_SUBJECT_WORDS = 7;
const CLAUSE = /^(when|whenever|before|after|if|while|for|to|on|in|during)\b|[时時前后後にはら]$/i;
/** Maps the first word of a heading that names a task, such as "Adding a provider", to its verb. */
const TASK_VERBS = new Map(
  `add:adding create:creating write:writing implement:implementing update:updating change:changing modify:modifying run:running
  use:using work:working set:setting navigate:navigating view:viewing fix:fixing extend:extending generate:generating debug:debugging
  document:documenting handle:handling remove:removing`
    .split(/\s+/)
    .flatMap((pair) => {
      const [verb = '', gerund = ''] = pair.split(':');
      return [
        [gerund, verb] as const,
        ...(/^(add|create|write|implement|debug)$/.test(verb) ? [[verb, verb] as const] : []),
      ];
    }),
);
const KNOWN_NAME =
  /^(Claude|Codex|Gemini|Cursor|Copilot|Python|Go|Rust|Java|Ruby|Rails|Swift|Kotlin|Lua|Node|Deno|React|Vue|Docker|Kubernetes|Redis|Postgres|Windows|Linux|Android|Markdown|Tailwind)$/;
/** A heading that is a question or a rule, and so cannot follow "work on". */
const NOT_A_NOUN =
  /^(for|why|what|when|where|how(?! to | .* works$)|do|don['’]t|no|always)\b|\b(never|must|is|are|should)\b|[:：]/i;
/** The words that say what form a section has, and not what it is about. */
const FORM_WORDS =
  /^(?:how (?=.* works$)|checklist for |available |key |important |correct |complete )| (?:works|reference|guide(?:lines)?|overview|details|examples?|best practices|checklist|notes|rules|policy|standards|explained)$/gi;

/** Shortens a list to `MAX_SUBJECT_CHARACTERS`. A last word that all of `titles` share is kept only on the last. */
function limitSubjects(titles: readonly string[], { others }: Phrases): string[] {
  const suffix = / \S+$/.exec(titles[0] ?? '')?.[0];
  const isShared = suffix !== undefined && titles.length > 3 && titles.every((title) => title.endsWith(suffix));
  const subjects = titles.map((title, index) =>
    isShared && index < titles.length - 1 ? title.slice(0, -suffix.length) : title,
  );
  let remaining = MAX_SUBJECT_CHARACTERS;
  const shown = subjects.filter((subject) => (remaining -= Buffer.byteLength(subject) + 2) >= 0);
  return shown.length < subjects.length && shown.length > 0 ? [...shown, others] : shown;
}

/** Lowers the capitals of a title, except in acronyms, code, and words that `text` capitalises within a sentence. */
const toSentenceCase = (title: string, text: string): string =>
  title.replace(/`[^`]*`|[\w-]+/g, (word) => {
    const isCapitalised =
      /^(A|[A-Z][a-z]+)(-[A-Z]?[a-z]+)*$/.test(word) || (/^[A-Z]{4,}$/.test(word) && !/[a-z]/.test(title));
    const isName =
      KNOWN_NAME.test(word) || new RegExp(`(?<=\\b[a-z]+,? )${word}\\b(?! [A-Z][a-z])|\\b${word}['’]s`).test(text);
    return isCapitalised && !isName ? word.toLowerCase() : word;
  });

const isNoun = (title: string): boolean =>
  isInformative(title) && !NOT_A_NOUN.test(title) && title.split(' ').length <= MAX_SUBJECT_WORDS;

/** Returns the task that the heading `title` stands for, and whether the task repeats its words. */
function describeTask(
  title: string,
  text: string,
  language: Language,
): { task: string; repeatsTitle: boolean } | undefined {
  const [beforeColon = '', afterColon] = title.split(/[:：]/);
  if (!isNoun(title))
    return afterColon === undefined || isOrder(title)
      ? undefined
      : (describeTask(beforeColon, text, language) ?? describeTask(afterColon.trim(), text, language));
  const [gerund = '', ...objects] = toSentenceCase(title, text).split(' ');
  const verb = language === 'en' && objects.length > 0 ? TASK_VERBS.get(gerund.toLowerCase()) : undefined;
  if (verb) return { task: [verb, ...objects].join(' '), repeatsTitle: true };
  const kind = findTopicKind(title);
  if (kind) return { task: kind[language], repeatsTitle: false };
  if (language === 'en' && /^how to /i.test(title)) return { task: objects.slice(1).join(' '), repeatsTitle: true };
  const core = title.replace(FORM_WORDS, '');
  // "Component guidelines" keeps its last word, since "work on component" is no sentence.
  const subject = /(^|\b(component|tool|coding|safety))$/i.test(core) ? title : core;
  return {
    task: PHRASES[language].workOn(language === 'en' ? toSentenceCase(subject, text) : subject),
    repeatsTitle: subject === title,
  };
}

/** Returns the task of working on any of the headings `objects`. Headings that name tasks are listed as they are. */
function describeObjects(objects: readonly string[], text: string, language: Language): string[] {
  const { workOn, or } = PHRASES[language];
  if (objects.length === 0) return [];
  if (language !== 'en') return [workOn(or(objects))];
  const listed = objects.map((subject) => toSentenceCase(subject, text));
  const areTasks = listed.every((subject) => TASK_VERBS.has(subject.split(' ')[0] ?? ''));
  return [
    areTasks
      ? or(listed.map((subject) => subject.replace(/^\w+/, (verb) => TASK_VERBS.get(verb) ?? verb)))
      : workOn(or(listed)),
  ];
}

/** Returns the clause that says when to read `segment`, the link's label, and the subjects that neither names. */
function describeTrigger(
  segment: Segment<OutlineSection>,
  { language, documentTitle, exists = () => true }: PointerOptions,
) {
  const phrases = PHRASES[language];
  const [first, ...rest] = segment;
  const [title = '', ...ancestors] = first.headings
    .filter((heading, depth) => depth > 0 || heading !== documentTitle)
    .map(toSubject)
    .reverse();
  const text = segment.flatMap(({ body }) => body).join('\n');
  const hasSiblings = splitSubtrees(segment).length > 1;
  const parent = ancestors.find(isInformative);
  const parentTask = parent === undefined ? undefined : describeTask(parent, text, language);
  // "Structure" below "Tests" is about tests, and so is any heading below "Troubleshooting" about debugging.
  const parentKind = findTopicKind(parent ?? '');
  const isGeneric = findExactKind(title) !== undefined && !parentKind;
  const followsParent =
    parentKind === TOPIC_KINDS[0] ||
    isGeneric ||
    (findExactKind(parent ?? '')?.isSpecific && (hasSiblings || findExactKind(title)));
  const own = hasSiblings ? undefined : describeTask(title, text, language);
  const titles = listTitles(hasSiblings ? segment : rest);
  const labels = titles.length === 0 ? listLabels(segment) : [];
  const named =
    titles.length > 0
      ? titles
      : labels.length > 1 && (labels.length <= MAX_LABELS || !findTopicKind(title))
        ? labels
        : [];
  // Sibling sections, and those below a heading such as "Common tasks", name the task themselves.
  const objects = hasSiblings || !isInformative(title) ? limitSubjects(titles.filter(isNoun), phrases) : [];
  const main = (followsParent ? parentTask : undefined) ?? own ?? (objects.length > 0 ? undefined : parentTask);
  const [path, command] = [findMainPath(segment, exists), findMainCommand(segment)];
  const tasks = [
    ...(main ? [main.task] : describeObjects(objects, text, language)),
    ...(path && !title.includes(path) && !hasSiblings
      ? [(path.endsWith('/') ? phrases.workIn : phrases.edit)(`\`${path}\``)]
      : []),
    ...(command && !hasSiblings && titles.length <= 1 ? [phrases.run(`\`${command}\``)] : []),
  ];
  const identifiers =
    named.length > 0 || findTopicKind(title)
      ? []
      : listIdentifiers(segment, exists).filter((name) => name !== `\`${path ?? ''}\``);
  const subjects = [
    ...named.filter((subject) => subject !== title && (main ?? !objects.includes(subject))),
    ...identifiers.slice(0, identifiers.length > 1 ? MAX_IDENTIFIERS : 0),
  ];
  const isTitleNew = main !== undefined && !hasSiblings && (main !== own || !own.repeatsTitle) && isNoun(title);
  const isRule = !isNoun(title) && !hasSiblings && isOrder(title);
  const isQuestion = language === 'en' && !hasSiblings && /^(why|when|where|what) (?!not\b)/i.test(title);
  const question = isQuestion ? `When you need to know ${toSentenceCase(title, text)}` : undefined;
  return {
    when: question ?? (tasks.length === 0 || isRule ? phrases.needsDetails : phrases.before(tasks)),
    label: isTitleNew ? title : undefined,
    subjects:
      isRule || (objects.includes(phrases.others) && !main)
        ? []
        : limitSubjects(
            subjects.filter((subject) => subject.split(' ').length <= MAX_SUBJECT_WORDS + 1),
            phrases,
          ),
  };
}

/** Returns the text that replaces `segment`: when to read the topic, a link to it, and what it covers. */
export function formatPointer(segment: Segment<OutlineSection>, options: PointerOptions): string {
  const { language, destination, when } = options;
  const { read, covers, and } = PHRASES[language];
  const fileName = getBaseName(destination.replace(/#.*/, ''));
  const formatLink = (label?: string) => `[${label || fileName}](${destination})`;
  if (when !== undefined)
    return TOPIC_DESTINATION.test(when)
      ? when.replace(TOPIC_DESTINATION, () => destination)
      : read(when.replace(/[.。]$/, ''), formatLink(toSubject(segment[0].headings.at(-1) ?? '')), CLAUSE.test(when));
  const trigger = describeTrigger(segment, options);
  const subjects = options.isBrief && findTopicKind(trigger.label ?? '') ? [] : trigger.subjects;
  // If the sentence already has the heading's words, the file name is the better label.
  return read(trigger.when, formatLink(trigger.label), true) + (subjects.length > 0 ? covers(and(subjects)) : '');
}
