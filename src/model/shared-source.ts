import { slugify } from '../util/text.js';

const GITHUB_SOURCE = /^(\w[\w-]*\/[\w.-]+)(?:[@#](.+))?$/;
const URL_SOURCE = /^((?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:|\.{0,2}\/)[^#]+)(?:#(.+))?$/;
const URL_CREDENTIALS = /^https?:\/\/[^/]*@|^\w+:\/\/[^/]*:[^/]*@/;
/** Excludes what `git fetch` would read as an option, or as a refspec with a destination or a wildcard. */
const REF = /^(?![-+])[^\s:*?^~[\\]+$/;

/** Parses an item of `extends`: `owner/repo@ref` or `GIT_URL#ref`. Without a ref, it means the default branch. */
export function parseSharedSource(source: string) {
  const githubMatch = GITHUB_SOURCE.exec(source);
  const [, repository = '', ref = 'HEAD'] = githubMatch ?? URL_SOURCE.exec(source) ?? [];
  const segments = repository.replace(/(\.git)?\/?$/, '').split(/[/:]/);
  return {
    repository,
    ref,
    isOnGitHub: githubMatch !== null,
    // A credential in the URL would be copied to the vendored file and to reports.
    isValid: repository !== '' && REF.test(ref) && !URL_CREDENTIALS.test(repository),
    /** The base name of the file that the entries are vendored in. */
    fileName: `${slugify(segments.slice(-2).join(' '), 200)}.yaml`,
  };
}
