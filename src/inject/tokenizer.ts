import * as tokenizers from '@huggingface/tokenizers';
import { UserError } from '../util/errors.js';
import { stripBom } from '../util/text.js';
import type { CountTokens } from './budget.js';

// The package's own typings do not resolve under NodeNext.
const { Tokenizer } = tokenizers as unknown as {
  Tokenizer: new (definition: unknown, config: object) => { tokenize(text: string): string[] };
};

export function createTokenCounter(path: string, json: string): CountTokens {
  try {
    const tokenizer = new Tokenizer(JSON.parse(stripBom(json)), {});
    const count = (text: string) => (text === '' ? 0 : tokenizer.tokenize(text).length);
    // Some invalid definitions throw only when text is tokenized.
    count('A trial.');
    return count;
  } catch {
    // The parser's message would quote the file, which may be any file of the repository, so do not show it.
    throw new UserError(`${path} is not a Hugging Face tokenizer.json. Fix \`tokenizer\` in the config.`);
  }
}
