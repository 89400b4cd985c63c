import MarkdownIt from 'markdown-it';

/** `parse` gives the blocks alone, with their source text. Inline markup costs more, and is read on request. */
export const parser = new MarkdownIt({ html: true }).disable([
  'inline',
  'linkify',
  'replacements',
  'smartquotes',
  'strip_references',
  'text_join',
]);
