// A fence may open on a list item's own line or inside a quote.
const FENCE = /^([ \t>]*)((?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}|~{3,})/;

/** Tracks code fences line by line. `build` needs no other Markdown structure, and so does not load the parser. */
export class FenceTracker {
  private open: { mark: string; indent: number; line: number } | undefined;
  private line = -1;

  /** Consumes the next line, and returns whether it belongs to a fenced block. */
  isCode(text: string): boolean {
    this.line++;
    const match = FENCE.exec(text);
    if (!match) return this.open !== undefined;
    const [whole, , bullet, mark = ''] = match;
    const rest = text.slice(whole.length);
    const indent = whole.length - mark.length;
    if (this.open) {
      const closes = mark.startsWith(this.open.mark) && !bullet && !rest.trim() && indent < this.open.indent + 4;
      if (closes) this.open = undefined;
      return true;
    }
    if (mark.startsWith('`') && rest.includes('`')) return false;
    this.open = { mark, indent, line: this.line };
    return true;
  }

  /** The fence that is still open, with its 0-based line index. */
  get unclosed(): { mark: string; indent: number; line: number } | undefined {
    return this.open;
  }
}

export function findUnclosedFence(markdown: string): FenceTracker['unclosed'] {
  if (!markdown.includes('```') && !markdown.includes('~~~')) return undefined;
  const fences = new FenceTracker();
  for (const line of markdown.split('\n')) fences.isCode(line);
  return fences.unclosed;
}
