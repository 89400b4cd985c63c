import type { TokenKind, Token } from './token.js';

/** The grammatical function of a hiragana run. The first match wins. */
const GRAMMAR: [RegExp, TokenKind][] = [
  [/な(?:ければ|くては|いと)(?:なら|なり|いけ)/, 'must'],
  [/なくても/, 'optional'],
  [/[てで]も(?:よい|いい|かまい)/, 'allow'],
  [/ない|ません|^せず/, 'not'],
  [/たら|れば|とき/, 'endsCondition'],
  [/ください|こと$|ましょう|べき/, 'must'],
];

/** Polite and plain endings, and particles. */
const ENDINGS =
  /ください|ましょう|ません|ない|なら|なり|いけ|なければ|なくて|ように|こと|べき|ます|です|ある|あり|いる|して|する|され|すべて|とき|たら|れば|よい|いい|[したてでるはもにの]/g;

/**
 * Japanese writes its grammar in hiragana, so "更新してください" and "更新すること" both read as "update, must". A run that
 * is more than a particle and endings keeps its word: "をまとめる" is not "をわける".
 */
export function tokenizeHiragana(run: string): Token[] {
  const kind = GRAMMAR.find(([pattern]) => pattern.test(run))?.[1] ?? 'filler';
  const word =
    /^(?:から|まで|より)/.exec(run)?.[0] ??
    run
      .replace(/^すべて/, '')
      .slice(1)
      .replace(ENDINGS, '');
  const grammar = { kind, term: kind, text: run };
  return word.length > 1 ? [{ kind: 'word', term: word, text: word }, grammar] : [grammar];
}
