"use strict";
exports.id = 8119;
exports.ids = [8119];
exports.modules = {

/***/ 88119:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  "default": () => (/* binding */ staleValue)
});

// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/code/repository.js + 2 modules
var code_repository = __webpack_require__(88209);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/names/stale-names.js + 3 modules
var stale_names = __webpack_require__(39213);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/stale-fact.js
var stale_fact = __webpack_require__(19720);
// EXTERNAL MODULE: ./generated/tsc/src/model/file-tree.js
var file_tree = __webpack_require__(99718);
// EXTERNAL MODULE: ./generated/tsc/src/model/snapshot.js
var snapshot = __webpack_require__(33823);
// EXTERNAL MODULE: ./generated/tsc/src/util/collections.js
var collections = __webpack_require__(69235);
// EXTERNAL MODULE: ./generated/tsc/src/util/text.js
var util_text = __webpack_require__(599);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/code/code-files.js
var code_files = __webpack_require__(44257);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/code/departure.js
var departure = __webpack_require__(81080);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/text/lines.js
var lines = __webpack_require__(63649);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/text/places.js




const PATH = /(?<![\w./:-])(?:[\w.@-]*\/[\w./@-]*|[\w-]*(?:\.[a-z][\w-]*)+|[A-Z]\w+file\b)/gi;
/** A name that more files share than this, such as `index.ts`, points at none of them. */
const MOST_NAMESAKES = 6;
/** The files or directories that a path may mean: the one at that place, else those that end so. */
function placesMeant(tree, { instruction: { directory } }, written) {
    const path = written.replace(/^\.?\/|[/.]+$/g, '');
    if (path === '')
        return [];
    const exact = [external_node_path_.posix.join(directory, path), path].find((each) => tree.has(each));
    if (exact !== undefined)
        return [exact];
    const all = tree.findBySuffix(path);
    const near = all.filter((each) => (0,snapshot/* isBelow */.Yw)(each, directory));
    const found = near.length > 0 ? near : all;
    return found.length > MOST_NAMESAKES ? [] : [...found];
}
/** The files and directories that some text near a line names, in order. */
const placesIn = (tree, line, text) => (0,collections/* deduplicate */.bu)((text.slice(0, 600).match(PATH) ?? []).flatMap((path) => placesMeant(tree, line, path)));
/** What the last path before the spot may mean. */
const placesBefore = (tree, spot) => placesMeant(tree, spot.line, (0,lines/* textBefore */.$H)(spot, 100).match(PATH)?.at(-1) ?? '');
/** Those that introduce the line: in its lead-in, in the first line of its code block, or in its heading. */
function placesAbove(tree, line) {
    const { kind, text, leadIn, headings } = line.block;
    const title = kind === 'code' ? /^(?:#|\/\/) .*/.exec(text)?.[0] : undefined;
    const named = [title, leadIn?.text.slice(-200), headings.at(-1)].map((near = '') => placesIn(tree, line, near));
    return named.find(({ length }) => length > 0) ?? [];
}

// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/text/wording.js
var wording = __webpack_require__(66906);
;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/count-claims.js



const SPELT = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const FIGURE = `(?<![\\w.,#$/:=–-])(?<figure>\\d{1,3}(?:,\\d{3})+|\\d{1,5}|${SPELT.slice(3).join('|')})\\+?`;
const HAS_FIGURE = new RegExp(`\\d|${SPELT.slice(3).join('|')}`, 'i');
const QUALIFIER = '(?!(?:of|for|in|to|and|or|the|with|more|new|other|per|is|are)\\b)[a-z][\\w-]* ';
const CHINESE_NOUNS = {
    测试文件: 'test files',
    测试: 'tests',
    工具: 'tools',
    表: 'tables',
    文件: 'files',
    模块: 'modules',
    技能: 'skills',
    行: 'lines',
};
const FORMS = [
    `${FIGURE}\\*{0,2} (?<phrase>(?:${QUALIFIER}){0,2}?[a-z]{2,}[^\\Wsu]s)\\b(?!-)`,
    `${FIGURE}-(?<phrase>table|tool|package|crate|service|file|line)\\b`,
    `(?<phrase>\\b(?:[a-z]+ )?[a-z]{3,}s)\\*{0,2} \\(${FIGURE}(?: total\\b|(?=[),]))`,
    `(?<phrase>\\b(?:test files|tests|tables))\\*{0,2}(?::\\*{0,2}| \\|) \\*{0,2}${FIGURE}(?=\\*{0,2}(?: passing| total| [(|]|$))`,
    `${FIGURE} ?[个张]?(?<phrase>${Object.keys(CHINESE_NOUNS).join('|')})`,
].map((form) => new RegExp(form, 'dgi'));
/** "At most 5 files" and "Step 3 tests" count nothing that is there. */
const NO_COUNT = /(\b(max\w*|min\w*|most|least|to|under|below|than|top|first|last|next|every|each|per|step|phase|level|tier|exceeds?|within|limit\w*|add(s|ed)?|keep|only|by)|[<>≤≥第]|最多|至少|超过)\W{0,3}$/i;
const UNIT = /^(\w*seconds|minutes|hours|days|weeks|months|years|times|characters|chars|spaces|bytes|tokens|words|levels|retries|attempts)$/;
function countClaimsIn(line) {
    if (!HAS_FIGURE.test(line.text))
        return [];
    const inText = FORMS.flatMap((form) => [...line.text.matchAll(form)]).map((match) => ({
        spot: (0,lines/* spotOf */.Yf)(line, match, 'figure'),
        typed: match.groups?.phrase ?? '',
        words: match[0],
    }));
    return [...inText, ...figuresInColumns(line)].flatMap(({ spot, typed, words }) => {
        const phrase = (CHINESE_NOUNS[typed] ?? typed).toLowerCase().replace(/s?$/, 's').split(' ');
        const noun = phrase.at(-1) ?? '';
        const spelt = SPELT.indexOf(spot.text.toLowerCase());
        const count = spelt < 0 ? Number(spot.text.replaceAll(',', '')) : spelt;
        const before = (0,lines/* textBefore */.$H)(spot, 20);
        if (count < 3 || UNIT.test(noun) || NO_COUNT.test(before) || /^\S* \S+ (per|each|max)\b/.test((0,lines/* textAfter */.eC)(spot)))
            return [];
        if (!(0,wording/* isClaimedNow */.YS)(spot) || (0,wording/* isExample */.tG)(spot))
            return [];
        const isMinimum = (0,lines/* textAfter */.eC)(spot, 1) === '+' || /\bover $/i.test(before);
        const isRough = /(~|≈|\b(about|around|roughly|approximately|nearly) )$/i.test(before);
        return { line, words, spot, count, noun, phrase, isMinimum, isRough };
    });
}
/** The figure of a table's row under a title such as "Tests". */
function figuresInColumns(line) {
    const cell = (0,lines/* cellUnder */.Ll)(line, /^(tests|files|lines)$/i);
    if (!cell || !/^\d[\d,]*$/.test(cell.text))
        return [];
    return [{ spot: cell, typed: cell.title, words: line.text.slice(0, cell.start + cell.text.length) }];
}
/** The new figure as the old one was typed: "1,200", "1200" or "Six". */
function typedLike(old, count) {
    if (/^\d/.test(old))
        return old.includes(',') ? (0,util_text/* formatNumber */.ZV)(count) : String(count);
    const word = SPELT[count] ?? String(count);
    return /^[A-Z]/.test(old) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/measures.js



/** These describe or tie together the members of a directory, and are none themselves. */
const isMember = (path) => !/^([._]|(readme|index|mod|claude|agents|conftest)\.)/i.test((0,file_tree/* getBaseName */.J)(path));
const inPlace = (place) => (place === '' ? 'the repository' : `\`${place}/\``);
/** What "12 hooks" may count in a directory, the likeliest first. */
function directoryMeasures(place) {
    const measure = (what, count) => ({
        what: `${what} ${inPlace(place)}`,
        place,
        isOfDirectory: true,
        count,
    });
    const isPlain = (path) => isMember(path) && ((0,code_files/* isTest */.Nu)(`${place}/`) || !(0,code_files/* isTest */.Nu)(path));
    return [
        measure('files in', (revision) => revision.namesIn(place).files.filter(isPlain).length),
        measure('folders in', (revision) => revision.namesIn(place).directories.filter(isMember).length),
        measure('files in', (revision) => revision.namesIn(place).files.length),
        measure('files below', (revision) => revision.filesBelow(place).filter(isPlain).length),
        measure('source files below', (revision) => revision.filesBelow(place).filter(code_files/* isSource */.__).length),
    ];
}
const isTestFile = (path) => (0,code_files/* isSource */.__)(path) &&
    (/^test_|[_-](test|spec)$|Tests?$/.test((0,code_files/* stemOf */.Vc)(path)) || /\.(test|spec)\.|\.bats$/.test((0,file_tree/* getBaseName */.J)(path)));
const testFileMeasure = (place) => ({
    what: `test files in ${inPlace(place)}`,
    place,
    count: (revision) => revision.filesBelow(place).filter(isTestFile).length,
});
const LANGUAGES = Object.entries({
    Python: /\.py$/,
    TypeScript: /\.tsx?$/,
    JavaScript: /\.[cm]?jsx?$/,
    Go: /\.go$/,
    Rust: /\.rs$/,
    Java: /\.java$/,
    Markdown: /\.md$/,
});
/** For "40 Python files". */
const languageMeasures = (word, place) => LANGUAGES.filter(([name]) => name.toLowerCase() === word).map(([name, type]) => ({
    what: `${name} files in ${inPlace(place)}`,
    place,
    count: (revision) => revision.filesBelow(place).filter((path) => type.test(path)).length,
}));
const lineMeasure = (place) => ({
    what: `lines in \`${place}\``,
    place,
    count: (revision) => (revision.read(place) ?? '').split('\n').length - 1,
});
const isMain = (path, name) => (0,code_files/* isSource */.__)(path) && !(0,code_files/* isTest */.Nu)(path) && name.test(path);
const TESTS = {
    nouns: /^(tests|cases|specs)$/,
    isIn: (path) => isTestFile(path) || (0,file_tree/* getExtension */.uQ)(path) === 'rs',
    pattern: /^[ \t]*(?:(?:async )?def test_|func Test(?!Main\b)|(?:it|test|Deno\.test)(?:\.\w+)?[( ]\s*["'`]|#\[(?:\w+::)?test\b|@[Tt]est\b|\[(?:Fact|Theory|Test)\]|(?:public )?(?:function|func) test)/gm,
};
const COUNTABLES = [
    TESTS,
    {
        nouns: /^(tables|models)$/,
        isIn: (path) => isMain(path, /\.(sql|prisma)$|schema|migrat|model|database|\bdb\b/i),
        pattern: /(?:CREATE TABLE(?: IF NOT EXISTS)? +(?:\w+\.)?(?=\S+\s*\()|create_table[ (]|__tablename__ = |(?:pg|sqlite|mysql)Table\(\s*|^model )["'`:]?(\w+)/gim,
        dropped: /DROP TABLE(?: IF EXISTS)? +["'`]?(\w+)/gi,
    },
    {
        nouns: /^tools$/,
        isIn: (path) => isMain(path, /tool|server|mcp/i),
        pattern: /^[ \t]*(?:@[\w.]*tool\w*\b|inputSchema ?[:=] ?(?:\{$|z\.|zodTo)|\w+\.(?:tool|registerTool|addTool|AddTool)\()/gm,
    },
];
/** A count of more files than this is not worth its time. */
const MOST_FILES = 1500;
/** Tests, tables or tools, as the source at or below a place declares them. */
function declarationMeasures(noun, place) {
    const countable = COUNTABLES.find(({ nouns }) => nouns.test(noun));
    if (!countable)
        return [];
    const textsAt = (0,collections/* memoize */.Bj)((revision) => {
        const below = () => revision.filesBelow(place).filter((path) => countable.isIn(path) && !(0,code_files/* isSample */.RN)(path));
        const paths = revision.has(place) ? [place] : below();
        return paths.length > MOST_FILES ? [] : revision.readAll(paths).map((text = '') => text);
    });
    const what = `${countable === TESTS ? 'tests' : noun} in ${place === '' ? 'the code' : `\`${place}\``}`;
    const inAll = (revision) => countIn(textsAt(revision), countable);
    // A schema for each database, or an old server beside the new one, declares the same things again.
    const inFullestFile = (revision) => Math.max(0, ...textsAt(revision).map((text) => countIn([text], countable)));
    const whole = { what, place, count: inAll };
    return countable === TESTS ? [whole] : [whole, { what, place, count: inFullestFile, isPartial: true }];
}
function countIn(texts, { pattern, dropped }) {
    const namesBy = (each) => texts.flatMap((text) => Array.from(text.matchAll(each), ([, name]) => name));
    if (!dropped)
        return namesBy(pattern).length;
    const drops = (0,collections/* groupBy */.$z)(namesBy(dropped), (name) => name);
    // A migration that rebuilds a table drops it too, but creates it more often.
    const created = [...(0,collections/* groupBy */.$z)(namesBy(pattern), (name) => name)];
    return created.filter(([name, { length }]) => length > (drops.get(name)?.length ?? 0)).length;
}

;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/counts.js










/** What any directory may be said to hold. Another noun must be the directory's name, unless the figure is large. */
const ANY_MEMBERS = /^(files|modules|folders|directories|subdirectories|packages|crates|scripts)$/;
/** Each of these is one file or directory, so a count of them needs no history to be understood. */
const ONE_EACH = /^(agents|skills|packages|crates|migrations|workflows)$/;
/** A smaller figure may match something by chance. */
const LARGE = 10;
const counts_MOST_NAMESAKES = 6;
/** Figures that matched something countable, when written or lately, and no longer do. */
function staleCounts(repository) {
    const { isReview } = repository.code;
    const isTouched = ({ place }) => repository.recent().some((base) => base.changedBelow(place).length > 0);
    // Most figures are right, and need no look at the past.
    const claims = repository.lines.flatMap(countClaimsIn).flatMap((claim) => {
        const measures = measuresOf(repository, claim);
        if (isReview && !measures.some(isTouched))
            return [];
        const current = measures.map((measure) => ({ measure, now: measure.count(repository.now) }));
        if (current.some(({ measure, now }) => !measure.isPartial && isRight(claim, now)))
            return [];
        if (isReview && current.some(({ now }) => isSlightDrift(claim.count, now)))
            return [];
        const counted = current.filter(({ now }) => now > 0 && !isRight(claim, now));
        return counted.length > 0 ? { ...claim, measures, counted } : [];
    });
    const pathsOf = ({ measures }) => measures.map(({ place }) => place);
    return repository.withPasts(claims, pathsOf).flatMap(({ pasts, measures, counted, ...claim }) => {
        const changed = pasts.filter((past) => measures.some(({ place }) => past.changedBelow(place).length > 0));
        if (changed.length === 0)
            return [];
        for (const past of changed) {
            const fact = compare(claim, counted, past, isReview);
            if (fact)
                return fact;
        }
        const plain = isReview ? undefined : counted.find((reading) => isPlainlyWrong(claim, reading));
        return plain ? factOf(claim, plain, false) : [];
    });
}
function compare(claim, current, past, isReview) {
    const { count, isMinimum, isRough, noun } = claim;
    const readings = current.map((each) => ({ ...each, then: each.measure.count(past) }));
    const matched = readings.filter(({ then }) => isRight(claim, then) && isNear(count, then, 0.25));
    const [first] = matched;
    // A directory of 19 tools that gains two files may have gained two helpers.
    const isCounted = first !== undefined && (!first.measure.isOfDirectory || ANY_MEMBERS.test(noun) || ONE_EACH.test(noun));
    if (first)
        return factOf(claim, first, isCounted && matched.every(({ now, then }) => now === first.now && then === count));
    // A review would say this on each change, since nothing tells that the base's figure was right.
    if (isReview || isMinimum || isRough || count < 2 * LARGE)
        return undefined;
    // A test runner counts otherwise than the source does: "390 tests" matched 370, and does not match 460.
    const drifted = readings.find(({ then, now, measure }) => !isNear(then, now, 0.005) &&
        (noun === 'tests'
            ? !measure.isOfDirectory && isNear(count, then, 0.25)
            : isNear(count, then, claim.phrase.includes('test') ? 0.25 : 0.1) && !isNear(count, now, 0.03)));
    return drifted && factOf(claim, drifted, false);
}
const isNear = (count, other, share) => Math.abs(count - other) <= count * share;
/** Most changes add a test. To say so on each pull request, or in one each week, would nag. */
const isSlightDrift = (count, now) => count >= 50 && isNear(count, now, 0.2);
/** The length of a file changes daily, so it is read as a rough figure. */
function isRight({ count, isMinimum, isRough, noun }, actual) {
    if (isMinimum)
        return actual >= count;
    return isRough || noun === 'lines' ? isNear(count, actual, 0.25) : actual === count;
}
/** "`.claude/agents/`: 37 agents", where that directory holds 40. */
const isPlainlyWrong = ({ noun, count, line }, { measure: { place }, now }) => ONE_EACH.test(noun) && (0,file_tree/* getBaseName */.J)(place) === noun && line.text.includes(`${noun}/`) && isNear(count, now, 0.25);
function measuresOf({ tree }, { line, spot, noun, phrase, count }) {
    if (noun === 'lines')
        return placesBefore(tree, spot)
            .filter((path) => tree.isFile(path))
            .map(lineMeasure);
    const { directory } = line.instruction;
    // "features (20 modules)" names its directory by a word.
    const [, label = ''] = /(?<![\w/.-])([a-z][\w-]+) \(~?$/.exec((0,lines/* textBefore */.$H)(spot, 40)) ?? [];
    const labelled = ANY_MEMBERS.test(noun) ? placesMeant(tree, line, label) : [];
    const onLine = [...labelled, ...placesIn(tree, line, line.text)];
    // A branch of a tree, as "├── lsp/", is about its own directory even where that cannot be told from its namesakes.
    const named = onLine.length > 0 || /─ \S+\/ /.test(line.text) ? onLine : placesAbove(tree, line);
    const places = onLine.length > 0 ? onLine : (0,collections/* deduplicate */.bu)([...named, directory]);
    const suites = suitesIn(tree, spot);
    const isDirectory = (path) => tree.isDirectory(path);
    const isAbout = (path) => phrase.some((word) => [word, `${word}s`].includes((0,file_tree/* getBaseName */.J)(path).toLowerCase()));
    const namedDirectories = named.filter((path) => isAbout(path) || ANY_MEMBERS.test(noun) || (count >= LARGE && onLine.length > 0));
    const namesakes = (onLine.some(isDirectory) ? [] : tree.findBySuffix(noun)).filter((path) => (directory === '' || (0,snapshot/* isBelow */.Yw)(path, directory)) && !(0,code_files/* isSample */.RN)(`${path}/`) && !(0,code_files/* isTest */.Nu)(`${path}/`));
    // Some deep directory named `hooks` will have had five files, so "5 lifecycle hooks" needs more than that.
    const isLikely = (path) => count >= LARGE || (phrase.length === 1 && path.slice(directory.length + 1).split('/').length <= 2);
    const directories = [...namedDirectories, ...(namesakes.length > counts_MOST_NAMESAKES ? [] : namesakes.filter(isLikely))];
    const countsTestFiles = phrase.includes('test') && /^(files|suites|modules)$/.test(noun);
    // "3 tests" with no place is a part of the whole that nothing tells how to count.
    const isWhole = count >= (noun === 'tests' ? 2 * LARGE : 4);
    return [
        ...(countsTestFiles ? [...suites, ...places].filter(isDirectory).map(testFileMeasure) : []),
        ...(noun === 'tests' ? suites.flatMap((place) => declarationMeasures(noun, place)) : []),
        ...(noun === 'files' ? [...places, 'src'].flatMap((place) => languageMeasures(phrase[0] ?? '', place)) : []),
        ...places.filter((place) => place !== directory || isWhole).flatMap((place) => declarationMeasures(noun, place)),
        ...(0,collections/* deduplicate */.bu)(directories).filter(isDirectory).flatMap(directoryMeasures),
    ];
}
/** The directories or files of the suite that the figure is said of, as `tests/e2e/` for "E2E tests (12 tests)". */
function suitesIn(tree, spot) {
    const [name] = /\b(unit|integration|e2e)\b/i.exec((0,lines/* textAfter */.eC)(spot, 13)) ??
        /\b(unit|integration|e2e)\b/i.exec((0,lines/* textBefore */.$H)(spot, 30)) ??
        [];
    if (name === undefined)
        return [];
    const paths = [name.toLowerCase(), `${name.toLowerCase()}.rs`].flatMap((each) => placesMeant(tree, spot.line, each));
    return paths.filter((path) => (0,code_files/* isTest */.Nu)(`${path}/`));
}
function factOf({ spot, words, count }, { measure, now, then }, isCertain) {
    const change = then === undefined || then === count ? 'is now' : `went from ${(0,util_text/* formatNumber */.ZV)(then)} to`;
    const cause = `number of ${measure.what} ${change} ${(0,util_text/* formatNumber */.ZV)(now)}`;
    return {
        spot,
        subject: words,
        message: `This says ${spot.text}, but the ${cause}.${isCertain ? '' : ' Correct the figure, or leave it out.'}`,
        evidence: { ...(0,departure/* evidenceOf */.X1)(`The ${cause}`), ...(isSlightDrift(count, now) && { isMinor: true }) },
        ...(isCertain && { correction: typedLike(spot.text, now) }),
    };
}

// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/code/name-finder.js
var name_finder = __webpack_require__(96142);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/code/sequences.js
var sequences = __webpack_require__(12166);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/names/mentions.js
var mentions = __webpack_require__(45480);
;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/defaults.js









const VALUE = /(?<value>\d+(?:[._,]\d+)*(?![\w.]\w)|true\b|false\b|(?<=[`"'])[\w.:/-]+(?=[`"']))/i.source;
const AS_DEFAULT = new RegExp(`(?:\\bdefault(?:s to| is| value)?|默认值?为?|デフォルト)[\\s:：=*\`"']{0,6}${VALUE}`, 'di');
const AS_ASSIGNED = new RegExp(`^\`?(?: = | ?[(（])[\`"']{0,2}${VALUE}[\`"']{0,2}(?:[)）]|(?<=\`)|;?$)`, 'di');
/** It must end its sentence: "`DEPTH` is 0 in tests" gives no default. */
const AS_STATED = new RegExp(`^\`(?: is| is set to| =) [\`"']{0,2}${VALUE}[\`"']{0,2}(?:\\.?$|\\. | ?\\()`, 'di');
const AS_CELL = new RegExp(`^[\`"']{0,2}${VALUE}[\`"']{0,2}$`, 'di');
const LITERAL = /(?:(?<plain>\d[\d_]*(?:\.\d+)?|true|false)|["'](?<quoted>[\w.:/-]+)["'])(?=\s*(?:[,;)}\]]|$))/i.source;
/** Values that the code gives otherwise. */
function staleDefaults(repository) {
    const claims = repository.lines.flatMap(claimsIn).filter(({ spot }) => (0,wording/* isClaimedNow */.YS)(spot) && !(0,wording/* isExample */.tG)(spot));
    const { code, codeFiles, recent } = repository;
    const givesDefaults = (path) => (0,code_files/* isSource */.__)(path) || /(^|[/-])compose\.ya?ml$/.test(path);
    const sources = (0,collections/* createLazyGetter */._m)(() => codeFiles().filter((path) => givesDefaults(path) && !(0,code_files/* isTest */.Nu)(path) && !(0,code_files/* isSample */.RN)(path)));
    const changed = () => sources().filter((path) => recent()[0]?.differences.has(path));
    // A review reads the rest of the code only for a value that the changed files give otherwise.
    const mismatches = mismatchesIn(repository, sources, code.isReview ? mismatchesIn(repository, changed, claims) : claims);
    const pathsOf = ({ given }) => (0,collections/* deduplicate */.bu)(given.map(({ path }) => path));
    return repository.withPasts(mismatches, pathsOf).flatMap(({ pasts, given, first, mayStillHold, ...claim }) => {
        const { spot, name } = claim;
        const wasTrue = pasts.some((past) => wasGiven(past, (0,collections/* deduplicate */.bu)(given.map(({ path }) => path)), claim));
        const isOnly = given.every(({ value }) => value === first.value);
        // With no history, only a plain default of the same type is understood: "30" may mean half of a 60 in the code.
        const isPlain = claim.isCalledDefault && isOnly && !mayStillHold && isOfSameType(first.value, spot);
        if (!wasTrue && !isPlain)
            return [];
        const cause = `\`${first.path}\` sets \`${name}\` to \`${first.value}\``;
        const message = `This says ${spot.text}, but ${cause}.`;
        return {
            spot,
            subject: `${name} ${spot.text}`,
            message,
            evidence: (0,departure/* evidenceOf */.X1)(cause),
            ...(wasTrue && isOnly && !(0,wording/* isRestated */.ht)(spot) && { correction: first.value }),
        };
    });
}
function claimsIn(line) {
    if (!/default|默认|デフォルト| = |` is |[(（]`?\d/i.test(line.text) && line.block.kind !== 'row')
        return [];
    // `PORT` is too plain a word to be sought as a name, but may have a value.
    const plain = line
        .spans()
        .flatMap((span) => (/^[A-Z]{4,}$/.test(span.text) ? { kind: 'variable', spot: { ...span, line } } : []));
    const names = [...(0,mentions/* mentionsIn */.T)(line), ...plain]
        .filter(({ kind, spot }) => kind === 'variable' || (kind === 'symbol' && (0,lines/* spanAround */.i4)(spot)))
        .sort((a, b) => a.spot.start - b.spot.start);
    return names.flatMap(({ spot: named, kind }, index) => {
        const from = named.start + named.text.length;
        const rest = line.text.slice(from, Math.min(names[index + 1]?.spot.start ?? Infinity, from + 160));
        const claimOf = (match, offset, isCalledDefault) => {
            const [start] = match?.indices?.groups?.value ?? [];
            if (start === undefined)
                return undefined;
            const spot = { line, start: offset + start, text: match?.groups?.value ?? '' };
            const words = line.block.kind === 'row' ? named.text : line.text.slice(named.start, spot.start + spot.text.length);
            return { line, words, name: named.text, spot, isCalledDefault };
        };
        const cell = index === 0 ? (0,lines/* cellUnder */.Ll)(line, /^\W*(default|value|默认)/i) : undefined;
        return ((cell && claimOf(AS_CELL.exec(cell.text), cell.start, true)) ??
            claimOf(AS_DEFAULT.exec(rest), from, true) ??
            (kind === 'variable' ? claimOf(AS_ASSIGNED.exec(rest) ?? AS_STATED.exec(rest), from, false) : undefined) ??
            []);
    });
}
/** The claims for whose variable these files give values, none of them the stated one. */
function mismatchesIn({ texts }, pathsOf, claims) {
    if (claims.length === 0)
        return [];
    const [paths, find] = [pathsOf(), (0,name_finder/* nameFinder */.Mu)((0,collections/* deduplicate */.bu)(claims.map(({ name }) => name)))];
    const uses = new Map();
    for (const [path, text = ''] of (0,sequences/* zip */.y)(paths, texts.scan(paths)))
        for (const { name, code } of find(text))
            (0,collections/* addToGroup */.Mr)(uses, name, { code, path });
    return claims.flatMap((claim) => {
        const all = uses.get(claim.name) ?? [];
        const isStated = (value) => mayBeSame(value, claim.spot.text);
        const given = all.flatMap(({ code, path }) => valuesGiven(code, claim.name).map((value) => ({ value, path })));
        const [first] = given;
        if (!first || (0,code_files/* mayBeSecret */.lr)(claim.name, first.value) || given.some(({ value }) => isStated(value)))
            return [];
        // A variable that is read from the environment with no fallback beside it gets its default elsewhere.
        const isReadBare = (code) => code.includes(`env.${claim.name}`) && valuesGiven(code, claim.name).length === 0;
        const mayStillHold = all.some(({ code }) => isReadBare(code) || code.match(/\d[\d_.]*/g)?.some(isStated));
        return { ...claim, given, first, mayStillHold };
    });
}
/** `MAX = 5`, `env.PORT || 3000`, `getenv("PORT", "3000")`, `${PORT:-3000}`. And `env.DEBUG === 'true'` is off unless set. */
function valuesGiven(code, name) {
    const named = `\\b${(0,util_text/* escapeRegExp */.Nt)(name)}\\b`;
    const [, operator, word] = new RegExp(`env\\.${named} (===?|!==?) ["'](true|false)["']`).exec(code) ?? [];
    if (operator)
        return [String(operator.startsWith('!'))].filter((value) => value !== word);
    const assigned = `^[\\w\\s]*${named}(?:: ?[\\w[\\]]+| \\w+)? *[:=] *(?:Field\\((?:default=)?)?`;
    const fallback = `${named}["'\\])]*(?:, 10\\))?\\s*(?:\\|\\||\\?\\?|:-|or )\\s*|env\\w*(?:\\.\\w+)?\\(\\s*["']${named}["'], *(?:default=)?`;
    const { plain, quoted } = new RegExp(`(?:${assigned}|${fallback})${LITERAL}`, 'i').exec(code)?.groups ?? {};
    const value = plain?.replaceAll('_', '') ?? quoted;
    return value === undefined ? [] : [/^(true|false)$/i.test(value) ? value.toLowerCase() : value];
}
const numberOf = (text) => Number(text.replace(/[_,]/g, ''));
/** Text says "30" seconds of 30000 milliseconds, and "80" per cent of 0.8. */
const mayBeSame = (code, stated) => code.toLowerCase() === stated.toLowerCase() ||
    [1, 1000, 60, 60_000, 3600, 86_400, 1024, 1024 ** 2, 0.01].some((unit) => numberOf(stated) * unit === numberOf(code));
const isOfSameType = (value, spot) => [value, spot.text].every((each) => /^(true|false)$/i.test(each)) ||
    ([value, spot.text].every((each) => numberOf(each) > 0) && !/^ ?[\p{L}%]/u.test((0,lines/* textAfter */.eC)(spot)));
function wasGiven(past, paths, { name, spot }) {
    const uses = past
        .readAll(paths.filter((path) => past.differences.has(path)))
        .flatMap((text = '') => [...(0,name_finder/* nameFinder */.Mu)([name])(text)]);
    const isStated = (value) => value.toLowerCase() === spot.text.toLowerCase() || numberOf(value) === numberOf(spot.text);
    return uses.some(({ code }) => valuesGiven(code, name).some(isStated));
}

;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/line-references.js






const LINES = /(?<lines>\d+(?: ?[-–] ?L?\d+)?)(?![\w.]\w|\w)/.source;
const AFTER_PATH = new RegExp(`(?<![\\w./:-])(?<path>[\\w./-]+\\.[a-z]\\w*)(?::L?|#L)${LINES}`, 'dg');
const IN_WORDS = new RegExp(`(?<about>(?:around|near|about|~) ?)?\\blines? (?<tilde>~)?${LINES}`, 'dgi');
/** A reader still finds what has moved by fewer lines than this. "Around line 300" allows a tenth more. */
const MIN_SHIFT = 5;
/** One that names nothing to look for points at a region, which may move by this many more. */
const UNNAMED_SHIFT = 10;
/** References to lines of a file, where what stood on those lines has moved. */
function staleLineReferences(repository) {
    const claims = repository.lines
        .flatMap((line) => line_references_claimsIn(repository, line))
        .filter(({ spot }) => (0,wording/* isClaimedNow */.YS)(spot) && !(0,wording/* isExample */.tG)(spot));
    const [base] = repository.code.isReview ? repository.recent() : [];
    const written = repository.whenWritten(claims);
    const pasts = claims
        .map((claim, index) => ({ claim, past: base ?? written[index] }))
        .filter(({ claim, past }) => past?.differences.get(claim.path));
    repository.texts.blobs(pasts.flatMap(({ claim, past }) => past?.differences.get(claim.path) ?? []));
    repository.now.readAll(pasts.map(({ claim }) => claim.path));
    return pasts.flatMap(({ claim, past }) => (past && check(repository, claim, past)) ?? []);
}
function line_references_claimsIn({ tree, code, snapshot }, line) {
    if (!/\d/.test(line.text))
        return [];
    return [...line.text.matchAll(AFTER_PATH), ...line.text.matchAll(IN_WORDS)].flatMap((match) => {
        const spot = (0,lines/* spotOf */.Yf)(line, match, 'lines');
        const { path: written, about, tilde } = match.groups ?? {};
        const meant = written
            ? [placesMeant(tree, line, written)]
            : [placesBefore(tree, spot), placesIn(tree, line, line.text), placesAbove(tree, line)];
        const paths = meant.map((places) => places.filter((path) => tree.isFile(path))).find(({ length }) => length > 0) ?? [];
        const [first = 0, last = first] = spot.text.match(/\d+/g)?.map(Number) ?? [];
        const allowed = MIN_SHIFT + ((about ?? tilde) ? first / 10 : 0);
        if (paths.length === 0)
            return [];
        const needsName = code.isReview || paths.length > 1 || snapshot.history().isShallow();
        // "line 40" alone may have been said of another file before.
        const words = written || line.block.kind === 'row' ? match[0] : line.text.trim();
        return paths.map((path) => ({ line, words, spot, path, first, last, allowed, needsName }));
    });
}
function check({ now }, claim, past) {
    const { spot, path, first, last, needsName } = claim;
    const [before = [], after = []] = [past, now].map((each) => (0,util_text/* splitLines */.uz)(each.read(path) ?? '').map((text) => text.trim()));
    const wasNamed = showsName(before, claim);
    if ((needsName && !wasNamed) || (first === last && showsName(after, claim)))
        return undefined;
    const allowed = wasNamed ? claim.allowed : claim.allowed + UNNAMED_SHIFT;
    const [start, end] = [first, last].map((number) => lineNow(before, after, number));
    const [from, to] = start !== undefined && Math.abs(start - first) >= allowed ? [first, start] : [last, end ?? last];
    if (Math.abs(to - from) < allowed)
        return undefined;
    const numbers = [start, end];
    const isCertain = wasNamed && start !== undefined && end !== undefined && start <= end;
    return {
        spot,
        subject: `${path}:${spot.text}`,
        message: `What stood at line ${from} of \`${path}\` is now at line ${to}. A name would outlast a line number.`,
        evidence: (0,departure/* evidenceOf */.X1)(`Lines of \`${path}\` moved`),
        ...(isCertain && { correction: spot.text.replace(/\d+/g, () => String(numbers.shift())) }),
    };
}
/** Whether a name from the instruction's line stands on or just beside the lines that it refers to. */
function showsName(lines, { line, first, last }) {
    const inSpans = line.spans().flatMap(({ text }) => /^\w{3,}(?=\(|$)/.exec(text) ?? []);
    const stretch = lines.slice(Math.max(0, first - 3), last + 2).join('\n');
    return [...(0,mentions/* mentionsIn */.T)(line).map(({ spot }) => spot.text), ...inSpans].some((name) => stretch.includes(name));
}
/** Where a line went. A line such as `}` is placed by the nearest one that occurs once in both versions. */
function lineNow(before, after, number) {
    const isOnce = (lines, text) => lines.includes(text) && lines.indexOf(text) === lines.lastIndexOf(text);
    for (const step of [0, 1, -1, 2, -2, 3, -3]) {
        const text = before[number - 1 + step] ?? '';
        if (text.length > 5 && isOnce(before, text) && isOnce(after, text))
            return after.indexOf(text) + 1 - step;
    }
    return undefined;
}

;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/lists.js








const ITEM = '[`*]{0,2}[\\w.@/-]{1,60}[`*]{0,2}';
const SERIES = new RegExp(`(?<![\\w.@/\`*-])${ITEM}(?:(?:, |、)(?!and |or )${ITEM})+(?:,? (?:and|or) ${ITEM})?`, 'g');
const FIRST_NAME = /^[`*[]{1,4}([\w.@/-]+)[`*\]]/;
/** A list that says it is a choice claims nothing of the rest. */
const PARTIAL = /\b(etc|key|main|core|important|notable|common|major|primary|some|samples?|includ\w+|others|more)\b|\.\.\.|…|等|主要/i;
const MIN_ITEMS = 3;
/** Lists that named all the members of a directory, which has since gained or lost some. */
function staleLists(repository) {
    const lists = [...repository.lines.flatMap(seriesIn), ...itemListsIn(repository.lines)]
        .filter(({ items, title }) => items.length >= MIN_ITEMS && !PARTIAL.test(title))
        .flatMap((list) => directoriesOf(repository, list).map((directory) => ({ ...list, directory })))
        .filter(({ items: [first] }) => first && (0,wording/* isClaimedNow */.YS)(first) && !(0,wording/* isExample */.tG)(first))
        .filter((list) => !listsAll(repository.now, list));
    return repository.withPasts(lists).flatMap(({ pasts, ...list }) => {
        const kind = pasts.map((past) => listsAll(past, list)).find(Boolean);
        if (!kind)
            return [];
        const { directory, items, line } = list;
        const members = membersOfKind(repository.now, directory, kind);
        const mentioned = line.instruction.fileText.toLowerCase().replace(/[_-]/g, '');
        const added = members.filter((member) => !mentioned.includes(keyOf(member)));
        // A lost member that is written as a path is a stale reference.
        const lost = items.filter(({ text }) => !/[./]/.test(text) && !repository.tree.listChildren(directory).some((path) => keyOf(path) === keyOf(text)));
        const factOf = (spot, subject, cause, remedy) => ({
            spot,
            subject,
            message: `${cause}. ${remedy}`,
            evidence: (0,departure/* evidenceOf */.X1)(cause),
        });
        const names = (0,util_text/* formatPartialList */.d9)(added.map((name) => `\`${name}\``));
        return [
            ...lost.map((spot) => factOf(spot, `${directory}/${spot.text}`, `\`${directory}/\` no longer has \`${spot.text}\``, 'Take it off the list.')),
            ...items
                .slice(-1)
                // A directory that has more than doubled has made the list a selection, which its owners let stand.
                .filter(() => added.length > 0 && added.length <= items.length)
                .map((spot) => factOf(spot, `${directory}/`, `\`${directory}/\` now also has ${names}`, 'This list named all that it had. Complete it, or point to the folder.')),
        ];
    });
}
const keyOf = (name) => (0,code_files/* stemOf */.Vc)(name.replace(/\/$/, '')).toLowerCase().replace(/[_-]/g, '');
function seriesIn(line) {
    if (!/, |、/.test(line.text))
        return [];
    return Array.from(line.text.matchAll(SERIES), ({ 0: words, index }) => ({
        line,
        words,
        items: Array.from(words.matchAll(/[\w.@/-]*[\w/]/g), (match) => ({
            line,
            start: index + match.index,
            text: match[0],
        })).filter(({ text }) => !/^(and|or)$/.test(text)),
        title: line.text.slice(Math.max(0, index - 80), index + words.length + 12),
    }));
}
/** The items of a list, or the rows of a table, that each start with a name. */
function itemListsIn(lines) {
    const starts = lines.filter(({ block, offset }) => offset === 0 && (block.kind === 'row' || (block.kind === 'paragraph' && block.depth > 0)));
    return [...(0,collections/* groupBy */.$z)(starts, ({ block }) => block.leadIn ?? block.headings).values()].flatMap((siblings) => {
        const items = siblings.flatMap((line) => {
            const text = FIRST_NAME.exec(line.text)?.[1];
            return text ? { line, start: line.text.indexOf(text), text } : [];
        });
        const { line } = items.at(-1) ?? {};
        if (!line || items.length < siblings.length)
            return [];
        const { leadIn, headings } = line.block;
        return {
            line,
            words: FIRST_NAME.exec(line.text)?.[0] ?? '',
            items,
            title: `${headings.at(-1) ?? ''} ${leadIn?.text.slice(0, 200) ?? ''}`,
        };
    });
}
/** The directory that the list's title names, by its path or as a word: "Packages: api, web, cli". */
function directoriesOf({ tree }, { line, title, items }) {
    const nouns = title.toLowerCase().match(/\b[a-z]{3,}s\b/g) ?? [];
    const directories = [
        ...placesIn(tree, line, title),
        ...placesAbove(tree, line),
        ...nouns.flatMap((noun) => tree.findBySuffix(noun).slice(0, 6)),
    ];
    const keys = new Set(items.map(({ text }) => keyOf(text)));
    const holdsMost = (directory) => tree.listChildren(directory).filter((path) => keys.has(keyOf((0,file_tree/* getBaseName */.J)(path)))).length >= keys.size / 2;
    return (0,collections/* deduplicate */.bu)(directories).filter(holdsMost).slice(0, 1);
}
/** `kind` is "/" for the subdirectories, or the extension of the files. */
function membersOfKind(revision, directory, kind) {
    const { files, directories } = revision.namesIn(directory);
    return kind === '/'
        ? directories.filter((name) => isMember(name) && !(0,code_files/* isTest */.Nu)(`${name}/`))
        : files.filter((name) => (0,file_tree/* getExtension */.uQ)(name) === kind && isMember(name) && !(0,code_files/* isTest */.Nu)(name));
}
/** The kind of member that the list names in full, if any. */
function listsAll(revision, { directory, items }) {
    const listed = (0,collections/* deduplicate */.bu)(items.filter(({ text }) => isMember(text.replace(/\/$/, ''))).map(({ text }) => keyOf(text)))
        .sort()
        .join();
    const kinds = (0,collections/* deduplicate */.bu)(['/', ...revision.namesIn(directory).files.map(file_tree/* getExtension */.uQ)]);
    return kinds.find((kind) => (0,collections/* deduplicate */.bu)(membersOfKind(revision, directory, kind).map(keyOf))
        .sort()
        .join() === listed);
}

;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/quoted-values.js







/** `ref: "v2"`, `"strict": true`, `line-length = 88`. A value that is not quoted ends its line or item. */
const SETTING = /(?<![\w@/.-])(?<key>[@a-z][\w@/.-]*)["']? ?[:=] ?(?<quote>["']?)(?<value>[\w@^~>=.:/+-]{1,80})\k<quote>(?=\s*(?:[,;}`]|#|\/\/|$))/dgi;
/** "Line length: 100 characters" may restate `line-length = 100`. */
const LABELLED = /(?<key>\b[a-z]+ [a-z]+)[*_]*(?::[*_]*| of| is) (?<value>\d+)\b(?![.,]\d)/dgi;
const CONFIG_FILE = /\.(toml|jsonc?|ya?ml|ini|cfg)$|(^|\/)\.\w+(rc|config)$/;
const plainKey = (key) => key.toLowerCase().replace(/[ _-]/g, '');
/** Settings that were quoted from a file, which now has another value for them. */
function staleQuotedValues(repository) {
    const { tree, now } = repository;
    const configsOf = (0,collections/* memoize */.Bj)((directory) => (0,collections/* deduplicate */.bu)([directory, ''])
        .flatMap((each) => tree.listChildren(each))
        .filter((path) => CONFIG_FILE.test(path) && repository.isCode(path)));
    const claims = repository.lines.flatMap((line) => {
        const settings = settingsIn(line);
        if (settings.length === 0)
            return [];
        const isCodeFile = (path) => tree.isFile(path) && repository.isCode(path);
        const named = [placesIn(tree, line, line.text), placesAbove(tree, line)]
            .map((places) => places.filter(isCodeFile))
            .find(({ length }) => length > 0);
        // A code block that names no file is a sample.
        const paths = named ?? (line.block.kind === 'code' ? [] : configsOf(line.instruction.directory));
        const candidates = repository.code.isReview
            ? paths.filter((path) => repository.recent()[0]?.differences.has(path))
            : paths;
        return settings.map((setting) => ({ ...setting, line, paths: candidates }));
    });
    now.readAll((0,collections/* deduplicate */.bu)(claims.flatMap(({ paths }) => paths)));
    const settingsOf = (0,collections/* memoize */.Bj)(settingsInFile);
    const plainText = (0,collections/* memoize */.Bj)(plainKey);
    // Few files hold the key at all, and the others need not be taken apart.
    const valuesOf = (text = '', key) => plainText(text).includes(plainKey(key))
        ? (0,collections/* deduplicate */.bu)(settingsOf(text)
            .get(plainKey(key))
            ?.map(({ value }) => value) ?? [])
        : [];
    const mismatches = claims.flatMap((claim) => {
        const holders = claim.paths
            .map((path) => ({ path, values: valuesOf(now.read(path), claim.key) }))
            .filter(({ values }) => values.length > 0);
        const isTrue = holders.some(({ values }) => values.includes(claim.spot.text));
        return holders.length > 0 && !isTrue && (0,wording/* isClaimedNow */.YS)(claim.spot) && !(0,wording/* isExample */.tG)(claim.spot)
            ? { ...claim, holders }
            : [];
    });
    const pathsOf = ({ holders }) => holders.map(({ path }) => path);
    return repository.withPasts(mismatches, pathsOf).flatMap(({ pasts, holders, spot, key }) => {
        // A key with several values in a file, as `name` has in a workflow, does not tell which one was meant.
        const wasOnly = (path) => pasts.some((past) => past.differences.has(path) && valuesOf(past.read(path), key).join() === spot.text);
        const { path, values: [value] = [] } = holders.find((each) => each.values.length === 1 && wasOnly(each.path)) ?? {};
        if (path === undefined || value === undefined || (0,code_files/* mayBeSecret */.lr)(key, value))
            return [];
        const cause = `\`${path}\` sets \`${key}\` to \`${value}\``;
        return {
            spot,
            subject: `${key} ${spot.text}`,
            message: `This says ${spot.text}, but ${cause}.`,
            evidence: (0,departure/* evidenceOf */.X1)(cause),
            ...(!(0,wording/* isRestated */.ht)(spot) && { correction: value }),
        };
    });
}
/** `test:coverage` is one name. */
const isOneName = (words) => /^[^\s"'=]+$/.test(words);
function settingsIn(line) {
    if (!/[:=\d]/.test(line.text))
        return [];
    const read = (pattern) => Array.from(line.text.matchAll(pattern), (match) => ({
        key: match.groups?.key ?? '',
        words: match[0],
        spot: (0,lines/* spotOf */.Yf)(line, match, 'value'),
    }));
    const settings = read(SETTING).filter(({ words }) => !isOneName(words));
    if (line.block.kind === 'code')
        return settings;
    return [...settings.filter(({ spot }) => (0,lines/* spanAround */.i4)(spot)), ...read(LABELLED)];
}
function settingsInFile(text) {
    const matches = (0,util_text/* splitLines */.uz)(text).flatMap((line) => line.length > 300 ? [] : [...(0,code_files/* withoutComment */.sp)(line).matchAll(SETTING)]);
    return (0,collections/* groupBy */.$z)(matches.map(({ groups }) => ({ key: groups?.key ?? '', value: groups?.value ?? '' })), ({ key }) => plainKey(key));
}

// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/manifests/manifests.js + 3 modules
var manifests = __webpack_require__(46749);
// EXTERNAL MODULE: ./generated/tsc/src/analysis/facts/manifests/products.js
var products = __webpack_require__(933);
;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/version-claims.js



const VERSION = /(?<![\w.-])v?(?<version>\d{1,4}(?:\.\d+){0,2}(?:-(?:alpha|beta|rc|dev|next)[.\d]*(?<=\w)|(?:a|b|rc)\d+)?)(?![\w%]|\.\d|\.[a-z]{2}|,\d{3})/dg;
/** What may stand between a name and its version: "**Node.js**: >= ", "pnpm (v", `"zod": "^`, "Go version ". */
const GAP = /(?:[\s*_`"':：|(（@=<>≥^~]|\b(?:version|versions|v|runtime|sdk|requires?|at least|minimum|min)\b|v$|\)? - |版本){1,14}$/i;
const NAME = /(?:(?:[A-Za-z][\w.]* ){1,2})?(?:@[\w-]+\/)?\.?[A-Za-z][\w.-]*$/;
const LABEL = /(?:^|[|(]|\b(?:current|latest|project|package|app|release))[\s*_]*(?:version|release)[\s*_:|`]*(?:is )?v?$|\bcurrent(?:ly)?[\s*:]+v?$|\bis an? [\w -]{3,40}\(v$|(?:当前|项目)版本[\s*:：]*v?$/i;
const MINIMUM_BEFORE = /(>=?|≥|at least|minimum|\bmin\b|msrv)[^,;]{0,20}$/i;
const MINIMUM_AFTER = /^(\.x)?[*`]*(\+| or (later|higher|newer|above|greater)| and (up|above|later)| minimum| ?(及|或)?以上)/i;
/** "18-22" and "18, 20 and 22" give no single version. */
const ONE_OF_SEVERAL = /^(\.x)?`?(\s?[-–/,、&]\s?|,? (or|and|to|through) |\s?(→|->)\s?)[`<v]*\d/;
/** "since Go 1.22" dates a feature and "targets Java 17" is about the output. Neither follows the version in use. */
const DATES_FEATURE = /\b(since|introduced|added|new in|as of|until|before|prior|starting|from|in|on|than|below|under|against|tested|verified|target\w*)\W+(\S+ ){0,2}\S*$|(输出|目标).{0,12}$|<=?\s*$/i;
/** "Node 18 has no `fetch`" and "stay compatible with Node 18" are about that version, whichever is in use. */
const IS_SUBJECT = /^\S* (?:(?:has|had|lacks|does|did|can|cannot|will|would|won|is not|isn|allows|supports|provides|ships|requires|needs|breaks|fails|crashes|users|clients|syntax|features|(?!requir|us|pinn|install|recommend|need|bas|manag)[a-z]{2,}ed)\b|不|没)/i;
const IS_OTHERS = /(?:\b(?:compat\w* with|bundles|ships(?: with)?|embeds|breaks|fails|works? with|(?:not|never|don['’]t) use|avoid)|兼容)\W*(?:\S+ ){0,2}\S*$/i;
const NAMES_ITS_SOURCE = /^\W*\((?:see|per|from|in) `/;
/** Before the name stands nothing but a label, a list, or a word that says it is in use. */
const SAYS_IN_USE = /(?:^[^\p{L}]*|[:：|(（+,·/]|\b(?:us(?:es?|ing)|runs?|requires?|needs?|pin(?:s|ned)?(?: to)?|in|on|with|and|an?|is|as|target)|使用|基于|采用|需要|要求)[\s*_`"]*$/iu;
const FEATURE_FOLLOWS = /\b(introduc|added|adds|changed|fixed|broke|syntax|features?|compatib|style|idiom)/i;
const QUALIFIES = /^ (?!(?:with|and|or|for|via|on|in|as|is|required|app|application|project|backend|frontend|framework|runtime)\b)[a-z]/;
const STACK = /stack|technolog|requir|prerequisite|dependenc|version|environment|runtime|framework|language|overview|set-?up|built (with|on)|技术栈|语言|环境|依赖|技術|言語/i;
function versionClaimsIn(line) {
    if (!/\d/.test(line.text))
        return [];
    return [...line.text.matchAll(VERSION)].flatMap((match) => {
        const spot = (0,lines/* spotOf */.Yf)(line, match, 'version');
        const [before, after] = [(0,lines/* textBefore */.$H)(spot, 80), (0,lines/* textAfter */.eC)(spot, 40)];
        const gap = GAP.exec(before)?.[0] ?? '';
        const name = gap === '' ? '' : (NAME.exec(before.slice(0, -gap.length))?.[0] ?? '');
        const isLabelled = spot.text.includes('.') && (LABEL.test(before) || /^\W*\((current|latest)\)/i.test(after));
        const isTyped = /[@=]|":/.test(gap);
        const keys = keysOf(name);
        const startsRange = /^ ?[-–] ?\d+\.\d/.test(after) && keys.some((key) => products/* RUNTIMES */.aC.has(key));
        if ((keys.length === 0 && !isLabelled) || (ONE_OF_SEVERAL.test(after) && !startsRange))
            return [];
        // "go 3 levels up" and "the next 5 commits" hold no version.
        if (/^\d+$/.test(spot.text) && !isTyped && !/v$/.test(gap) && !/(^| )(\.?[A-Z]\S*|pnpm|npm|yarn)$/.test(name))
            return [];
        const isMinimum = startsRange || MINIMUM_BEFORE.test(before) || MINIMUM_AFTER.test(after);
        const words = line.text.slice(Math.max(0, spot.start - gap.length - name.length), spot.start + spot.text.length);
        return {
            line,
            words,
            spot,
            keys,
            isTyped,
            isLabelled,
            isMinimum,
            startsRange,
            isInStack: standsInStack(spot),
            standsAlone: !/[A-Z]\S* \S+$/.test(name) && !QUALIFIES.test(after),
        };
    });
}
const keysOf = (name) => name === '' ? [] : name.split(' ').map((_, index, words) => (0,products/* productKey */.$k)(words.slice(index).join('')));
function standsInStack(spot) {
    const { headings, leadIn } = spot.line.block;
    return [headings.at(-1), headings.at(-2), leadIn?.text.slice(0, 80), (0,lines/* textBefore */.$H)(spot)].some((near = '') => STACK.test(near));
}
/** False for an example, a version of the past, and the version that brought some feature. */
function statesVersionInUse({ spot, keys, isMinimum, isInStack }) {
    if (!(0,wording/* isClaimedNow */.YS)(spot) || (0,wording/* isExample */.tG)(spot))
        return false;
    const { before } = (0,wording/* sentenceAround */.P9)(spot);
    const isCurrent = /\bcurrent\b/i.test((0,lines/* textBefore */.$H)(spot, 20));
    if ((IS_SUBJECT.test((0,lines/* textAfter */.eC)(spot, 20)) && !isCurrent) || IS_OTHERS.test(before))
        return false;
    const datesFeature = DATES_FEATURE.test(before.replace(/\b(built|written|runs?|based|pinned|defined|ruby) (in|on)\b/i, ''));
    if (datesFeature && !NAMES_ITS_SOURCE.test((0,lines/* textAfter */.eC)(spot, 20)))
        return false;
    if (!isMinimum)
        return true;
    // "Use `any` (Go 1.18+)" holds for every later Go.
    const isAside = /[(（][^)]{0,20}$/.test(before) && !/requir|prereq/i.test(before);
    const opensLine = /^\W*[\w.]+\W*$/.test(before) && keys.some((key) => products/* RUNTIMES */.aC.has(key));
    return (isInStack || opensLine) && !isAside && !FEATURE_FOLLOWS.test((0,lines/* textAfter */.eC)(spot, 25));
}
/** Whether the line stays true with another version in it. "Mind the Node 18 timer bug" does not. */
function followsVersion(claim, key) {
    const { spot, keys, isLabelled, isTyped, isMinimum, startsRange } = claim;
    if (startsRange)
        return false;
    if (isLabelled || isTyped || isMinimum)
        return true;
    const name = new RegExp(`(?:[\\w.]+ ){${keys.length - keys.indexOf(key) - 1}}[\\w@./-]+$`);
    return (!QUALIFIES.test((0,lines/* textAfter */.eC)(spot, 40)) && SAYS_IN_USE.test((0,lines/* textBefore */.$H)(spot, 60).replace(GAP, '').replace(name, '')));
}

;// CONCATENATED MODULE: ./generated/tsc/src/analysis/facts/values/versions.js










/** Versions of runtimes, dependencies and the project that the manifests and pin files do not bear out. */
async function staleVersions(repository) {
    const claims = repository.lines.flatMap(versionClaimsIn).filter(statesVersionInUse);
    if (claims.length === 0)
        return [];
    const all = (await (0,manifests/* declaredNow */.$d)(repository)).filter(({ range }) => lowestIn(range) !== '');
    const byKey = (0,collections/* groupBy */.$z)(all, ({ key }) => key);
    const byLine = (0,collections/* groupBy */.$z)(claims, ({ line }) => line);
    const projects = all.filter(({ kind }) => kind === 'project');
    const mismatches = claims.flatMap((claim) => {
        // "Redis 7" is the server, whatever the version of its client library.
        const isMeant = ({ key, kind }) => claim.isTyped || kind === 'runtime' || !products/* NOT_ONLY_PACKAGES */.vU.has(key);
        const named = claim.keys
            .map((key) => byKey.get(key))
            .find(Boolean)
            ?.filter(isMeant);
        const declared = nearest(repository, claim, named ?? (claim.isLabelled ? projects : []));
        // A line with two versions of one thing, as "Laravel 12 with the layout of Laravel 10", tells them apart itself.
        const hasTwo = byLine
            .get(claim.line)
            ?.some(({ keys, spot }) => keys.at(-1) === claim.keys.at(-1) && keys.length > 0 && versions_compare(spot.text, claim.spot.text) !== 0);
        // So does one that gives today's version too: "Node 20 warns, so move to 22".
        const figures = (0,lines/* textAfter */.eC)(claim.spot).match(/(?<=\b(?:to|now|use) v?)\d[\d.]*/g) ?? [];
        const namesNew = figures.some((figure) => declared.some(({ range }) => startsAt(range, figure)));
        return hasTwo || namesNew || declared.length === 0 || declared.some(({ range }) => gives(range, claim))
            ? []
            : { ...claim, declared };
    });
    const facts = [];
    for (const { pasts, ...mismatch } of repository.withPasts(mismatches, pathsOf))
        if (isPlainlyBehind(mismatch) || (await wasTrue(mismatch, pasts)))
            facts.push(versions_factOf(mismatch));
    return facts;
}
const pathsOf = ({ declared }) => (0,collections/* deduplicate */.bu)(declared.map(({ path }) => path));
/** Those in a manifest that the line names, else those in or above the instruction's directory. */
function nearest({ tree }, { line }, declared) {
    if (declared.length === 0)
        return [];
    const named = placesIn(tree, line, line.text);
    const inNamed = declared.filter(({ path }) => named.includes(path));
    if (inNamed.length > 0)
        return inNamed;
    const { directory } = line.instruction;
    const inDirectory = declared.filter(({ path }) => directory === '' || (0,snapshot/* isBelow */.Yw)(path, directory));
    return inDirectory.length > 0
        ? inDirectory
        : declared.filter(({ path }) => (0,file_tree/* listAncestorDirectories */.XQ)(directory).includes((0,file_tree/* getParentDirectory */.aN)(path)));
}
/** `3.10` for `>=3.10,<4`. Empty for `latest`, `workspace:*` and `<4`. */
const lowestIn = (range) => /^(?:[\^~=>v ]|npm:.+@)*(\d+(?:\.\d+)*(?:-?[a-z]+\.?\d*(?<=\w))?)/i.exec(range)?.[1] ?? '';
const partsOf = (version) => (/^[\d.]*\d/.exec(version)?.[0] ?? '').split('.').map(Number);
/** Compares as far as both go, so that 20 is neither before nor after 20.11. */
function versions_compare(a, b) {
    const [ours, theirs] = [partsOf(a), partsOf(b)];
    return ours.map((part, index) => part - (theirs[index] ?? part)).find((difference) => difference !== 0) ?? 0;
}
const isFloor = (range) => /^[>^~]/.test(range);
/** Whether the range starts at the stated version, or at any of its alternatives does. */
const startsAt = (range, version) => range
    .split('||')
    .some((each) => versions_compare(version, lowestIn(each)) === 0 && (!/[a-z]/.test(version) || each.includes(version)));
function gives(range, { spot: { text }, isMinimum }) {
    if (startsAt(range, text))
        return true;
    // With `>=3.10` or `^19.0.0`, the team may well run 3.12 or 19.2.
    const allowsLater = range.startsWith('>') || (isFloor(range) && partsOf(text)[0] === partsOf(lowestIn(range))[0]);
    return !isMinimum && allowsLater && versions_compare(text, lowestIn(range)) > 0;
}
/** "Node 18+" still holds beside a pin of 22, and "Zod 3+" beside Zod 4. Only the runtime's own minimum can undo it. */
const contradicts = ({ isMinimum, declared }) => !isMinimum || declared.some(({ key, range }) => products/* RUNTIMES */.aC.has(key) && isFloor(range));
function isPlainlyBehind(mismatch) {
    const { declared, isInStack, standsAlone, spot } = mismatch;
    const isUnderstood = ({ kind, key }) => kind === 'project'
        ? /current/i.test((0,lines/* textBefore */.$H)(spot, 30))
        : isInStack && standsAlone && (products/* RUNTIMES */.aC.has(key) || products/* WELL_KNOWN */.Lv.has(key));
    return (contradicts(mismatch) &&
        declared.every((each) => isUnderstood(each) && versions_compare(spot.text, lowestIn(each.range)) < 0));
}
async function wasTrue(mismatch, pasts) {
    const { declared, spot } = mismatch;
    if (!contradicts(mismatch))
        return false;
    for (const past of pasts) {
        const earlier = await (0,manifests/* declaredBy */.Ol)(past, pathsOf(mismatch).filter((path) => past.differences.has(path)));
        const isSame = ({ kind, key }) => declared.some((each) => each.kind === kind && (kind === 'project' || each.key === key));
        if (earlier.some((each) => isSame(each) && startsAt(each.range, spot.text)))
            return true;
    }
    return false;
}
function versions_factOf(mismatch) {
    const { spot, declared: all, isMinimum, words } = mismatch;
    // A minimum follows the manifest's floor, any other version follows a pin, and a project's own follows its root.
    const fitting = all.filter(({ kind, range, path }) => kind === 'project' ? !path.includes('/') : isFloor(range) === isMinimum);
    const declared = fitting.length > 0 ? fitting : all;
    const versions = (0,collections/* deduplicate */.bu)(declared.map(({ range }) => atPrecisionOf(spot.text, lowestIn(range))));
    const { kind, key, name, path, range } = declared[0];
    const cause = `\`${path}\` has ${kind === 'project' ? 'version' : `\`${name}\``} ${(0,util_text/* truncateToLine */.Qb)(range, 60).replace(/^>= ?([\d.]+)$/, '$1 or later')}`;
    // The image `node:20` is not 20.0.0.
    const isTooCoarse = !isFloor(range) && partsOf(lowestIn(range)).length < partsOf(spot.text).length;
    const isOne = versions.length === 1 && !range.includes('||') && versions[0] !== spot.text;
    const isCertain = isOne && !isTooCoarse && followsVersion(mismatch, key);
    return {
        spot,
        subject: words.replace(/[*`"]/g, ''),
        message: `This says ${spot.text}, but ${cause}.${isCertain ? '' : ' Correct it, or leave the version out.'}`,
        evidence: (0,departure/* evidenceOf */.X1)(cause),
        ...(isCertain && { correction: versions[0] }),
    };
}
/** "20" for 20.11.1 where "18" stood, and "1.25.0" for 1.25 where "1.24.0" did. */
function atPrecisionOf(stated, version) {
    const { length } = partsOf(stated);
    return length >= 3 && partsOf(version).length >= 3 ? version : [...partsOf(version), 0, 0].slice(0, length).join('.');
}

;// CONCATENATED MODULE: ./generated/tsc/src/lint/rules/stale-value.js









const CHECKS = [staleDefaults, staleQuotedValues, stale_names/* stalePorts */.m, staleLineReferences, staleCounts, staleLists];
async function staleValue(context) {
    const repository = (0,code_repository/* repositoryOf */._)(context.snapshot, await context.texts(), context.store.config);
    return (0,stale_fact/* problemsOf */.G)([...(await staleVersions(repository)), ...CHECKS.flatMap((check) => check(repository))]);
}


/***/ })

};
;