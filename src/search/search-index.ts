import MiniSearch from 'minisearch';
import { deduplicate } from '../util/collections.js';
import type { SearchDocument } from './documents.js';
import { createTermExtractor, getTermWeight } from './terms.js';

export interface SearchMatch {
  document: SearchDocument;
  /** The document's whole text, or the best-matching part of a long one. */
  passage: string;
}

export interface SearchQuery {
  text: string;
  /** Words that refine the ranking, such as those of a path. */
  hint?: string;
  /** A factor for the score of `document`. 0 excludes it. */
  getWeight: (document: SearchDocument) => number;
  limit: number;
}

interface Passage {
  id: string;
  heading: string;
  /** The outer headings, and the entry's metadata. */
  context: string;
  body: string;
}

const MAX_PASSAGE_LENGTH = 1500;
const UP_TO_LIMIT = `[^]{1,${MAX_PASSAGE_LENGTH}}`;
/** A passage ends at the end of the text, else at the last blank line, line end or space within the limit. */
const PASSAGE = new RegExp(['$', '\n\n', '\n', ' ', ''].map((end) => UP_TO_LIMIT + end).join('|'), 'gu');
const CONTEXT_WEIGHT = 0.5;
const HINT_WEIGHT = 0.3;
/** After the first `MIN_RESULTS`, a match needs this share of the best score. */
const MIN_RELATIVE_SCORE = 0.5;
const MIN_RESULTS = 3;

/** A BM25 index of the memory's passages. */
export class SearchIndex {
  private readonly extractTerms = createTermExtractor();
  private readonly engine = new MiniSearch<Passage>({
    fields: ['heading', 'context', 'body'],
    tokenize: this.extractTerms,
    processTerm: (term) => term,
  });
  private indexed = new Map<string, { passage: Passage; document: SearchDocument }>();

  /** Replaces the contents with `documents`. Only the passages that changed are tokenized. */
  update(documents: readonly SearchDocument[]): void {
    const current = new Map(
      documents.flatMap((document) =>
        splitIntoPassages(document).map((passage) => [passage.id, { passage, document }]),
      ),
    );
    for (const [id, { passage }] of this.indexed) if (!current.has(id)) this.engine.remove(passage);
    for (const [id, { passage }] of current) if (!this.indexed.has(id)) this.engine.add(passage);
    this.indexed = current;
  }

  /** Returns the best passage of each of the best documents, best first. */
  search({ text, hint = '', getWeight, limit }: SearchQuery): SearchMatch[] {
    const terms = new Set(this.extractTerms(text));
    const results = this.engine.search(text, {
      tokenize: () => deduplicate([...terms, ...this.extractTerms(hint)]),
      boost: { context: CONTEXT_WEIGHT },
      boostTerm: (term) => getTermWeight(term) * (terms.has(term) ? 1 : HINT_WEIGHT),
    });
    const ranked = results
      .flatMap(({ id, score, queryTerms }) => {
        const match = this.indexed.get(id as string);
        // MiniSearch multiplies BM25 by the number of matching terms, which favours long passages for a long query.
        return match ? { ...match, score: (score / queryTerms.length) * getWeight(match.document) } : [];
      })
      .sort((a, b) => b.score - a.score || a.document.line - b.document.line);
    const minScore = (ranked[0]?.score ?? 0) * MIN_RELATIVE_SCORE;
    const matches = new Map<string, SearchMatch>();
    for (const { document, passage, score } of ranked) {
      if (score === 0 || matches.size >= Math.min(limit, score < minScore ? MIN_RESULTS : limit)) break;
      // CLAUDE.md and AGENTS.md are often copies, so documents are identified by their text.
      const key = `${passage.heading}\n${document.text}`;
      if (!matches.has(key)) matches.set(key, { document, passage: passage.body.trim() });
    }
    return [...matches.values()];
  }
}

/** A passage's id contains all of its text, so an unchanged id means that the index is up to date. */
function splitIntoPassages({ id, headings, text, scope, entry }: SearchDocument): Passage[] {
  const heading = headings.at(-1) ?? '';
  const metadata = entry ? [entry.key, entry.when, entry.why, entry.task_types, entry.load_with] : [];
  const context = [...headings.slice(0, -1), ...scope, ...metadata].join('\n');
  return (text.match(PASSAGE) ?? ['']).map((body) => ({
    id: [id, heading, context, body].join('\0'),
    heading,
    context,
    body,
  }));
}
