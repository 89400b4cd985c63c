import GithubSlugger from 'github-slugger';
import type { Token } from 'markdown-it';
import { parser } from './parser.js';

/** Returns the text that `markdown` renders to: code and link labels stay, and markup and images go. */
function toRenderedText(markdown: string): string {
  const tokens: Token[] = [];
  parser.inline.parse(markdown, parser, { inlines: [] }, tokens);
  return tokens.map(({ type, content }) => (/^(text|text_special|code_inline)$/.test(type) ? content : '')).join('');
}

/** Returns GitHub's anchor, without "#", for each of a document's `headings`. A repeated anchor gets "-1", "-2" and so on. */
export function listHeadingAnchors(headings: readonly { text: string }[]): string[] {
  const slugger = new GithubSlugger();
  return headings.map(({ text }) => slugger.slug(toRenderedText(text)));
}
