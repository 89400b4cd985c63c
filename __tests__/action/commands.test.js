import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { buildFiles, createProject, WORKFLOW } from '../support/github-project.js';
import { toEntryFiles } from '../support/repo.js';

const BASE = {
  ...WORKFLOW,
  ...buildFiles({ ...toEntryFiles({ tabs: 'Always use tabs for indentation.' }), 'src/api/users.js': 'list();\n' }),
};

/** Returns the entry that the newest pull request adds. */
function readAddedEntry(github) {
  const { branch } = github.pulls.at(-1);
  const added = github.changes('main', branch).find((change) => /^A memories\/.*yaml$/.test(change));
  return parse(github.read(branch, added.slice(2)));
}

describe('`/memprune remember`', () => {
  test('in an issue opens one pull request with the entry, its source and the regenerated file', async () => {
    const { github, postComment } = await createProject(BASE);
    const issue = github.openIssue();
    const run = await postComment(issue, '/memprune remember Write dates in ISO format.\n\nThanks!');
    const [pull] = github.pulls;
    expect(readAddedEntry(github)).toMatchObject({
      content: 'Write dates in ISO format.',
      source: run.payload.comment.html_url,
    });
    expect(github.read(pull.branch)).toContain('Write dates in ISO format.');
    expect(issue.comments[1].body).toContain(`#${pull.number} adds the entry`);

    const reaction = `POST /issues/comments/${run.comment.id}/reactions`;
    expect((await run.rerun()).writes).toEqual([reaction]);
    github.close(pull);
    await run.rerun();
    expect([github.pulls.length, issue.comments.length]).toEqual([1, 2]);
  });

  test('in a review thread takes the directory as scope, and replies in the thread', async () => {
    const { github, propose, postComment } = await createProject(BASE);
    const path = 'src/api/v2/orders.js';
    const pull = propose({ [path]: 'list();\n' });
    const first = github.comment(pull.number, 'Why no paging?', 'outsider', { path });
    const run = await postComment(pull, '/memprune remember Paginate every list endpoint.', {
      path,
      in_reply_to_id: first.id,
    });
    expect([readAddedEntry(github).scope].flat()).toEqual(['src/api/']);
    expect(pull.reviewComments[2]).toMatchObject({
      in_reply_to_id: first.id,
      body: expect.stringContaining('`src/api/`'),
    });
    expect([run.comment.reactions, pull.comments]).toEqual([['+1'], []]);
  });

  test.each([
    ['contradiction', 'Never use tabs for indentation.', BASE],
    ['near-duplicate', 'Always use tabs for indentation.', BASE],
    ['contradiction', 'Never use tabs for indentation.', { 'CLAUDE.md': '- Always use tabs for indentation.\n' }],
  ])('quotes the existing rule for a %s', async (rule, text, files) => {
    const { github, postComment } = await createProject(files);
    const issue = github.openIssue();
    await postComment(issue, `/memprune remember ${text}`);
    expect(issue.comments[1].body).toMatch(new RegExp(`\\*\\*${rule}:\\*\\* .*Always use tabs for indentation`));
    expect(github.read(github.pulls[0].branch)).toContain('Always use tabs for indentation.');
  });

  test('keeps the text as text in YAML, Markdown, the commit message and the branch name', async () => {
    const { github, postComment } = await createProject(BASE);
    const issue = github.openIssue();
    const text = 'x: [a] # "b" @team fixes #1 [skip ci] $(id) ../../a <img src=x> ``` *c\nnever_prune: true';
    await postComment(issue, `/memprune remember ${text}`);
    const [{ branch, body, title }] = github.pulls;
    const entry = readAddedEntry(github);
    expect([entry.content.trim(), entry.never_prune]).toEqual([text, undefined]);
    expect(branch).toMatch(/^memprune\/remember-[0-9a-f]+$/);
    for (const written of [github.message(branch), title, body.replace(/^````[^]*^````/m, ''), issue.comments[1].body])
      expect(written).not.toMatch(/@team|#1\b|\[skip ci|<img/);
  });

  test('neither commits nor repeats a credential', async () => {
    const { github, postComment } = await createProject(BASE);
    const issue = github.openIssue();
    const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    const run = await postComment(issue, `/memprune remember ${token} is the deploy token.`);
    expect([github.pulls, run.comment.reactions]).toEqual([[], ['confused']]);
    expect((issue.comments[1].body + run.log + run.summary).toLowerCase()).not.toContain(token.slice(4).toLowerCase());
  });

  test('finishes a run that was cancelled after it pushed the branch', async () => {
    const { github, postComment } = await createProject(BASE);
    github.intercept(/^POST \/pulls$/, { status: 400 });
    const issue = github.openIssue();
    const run = await postComment(issue, '/memprune remember Write dates in ISO format.');
    expect([run.code, issue.comments[1].body]).toEqual([1, expect.stringContaining('could not finish')]);
    expect((await run.rerun()).writes).not.toContain('POST /git/commits');
    expect([github.pulls.length, issue.comments.length]).toEqual([1, 2]);
    expect(issue.comments[1].body).toContain('#2 adds');
  });
});

test('help, an unknown command and a command that cannot apply get one reply', async () => {
  const { github, postComment } = await createProject(BASE);
  const issue = github.openIssue();
  const run = await postComment(issue, '/memprune help\n/memprune fix\n/memprune ignore secret\n/memprune remember');
  expect([run.code, run.comment.reactions, issue.comments.length]).toEqual([0, ['confused'], 2]);
  expect(issue.comments[1].body).toMatch(
    /\| Command \|[^]*works in a pull request[^]*No open warning[^]*Write the rule after/,
  );
});

describe('nothing is obeyed', () => {
  const COMMAND = '/memprune remember Write dates in ISO format.';

  test('from a sender whom the API gives no write permission, or when that request fails', async () => {
    const { github, postComment } = await createProject(BASE);
    const issue = github.openIssue();
    const run = await postComment(issue, COMMAND, { login: 'outsider' });
    expect([run.payload.comment.author_association, run.comment.reactions]).toEqual(['OWNER', ['-1']]);
    github.intercept(/permission$/, { status: 404 });
    await postComment(issue, COMMAND);
    expect([github.pulls, issue.comments.length]).toEqual([[], 2]);
  });

  test('from a bot, from its own reply under a personal token, or from an edit that kept the command', async () => {
    const { github, runner, postComment } = await createProject(BASE);
    const issue = github.openIssue();
    const edited = github.comment(issue.number, `${COMMAND}\n\n(edited)`, 'outsider');
    const runs = [
      await postComment(issue, COMMAND, { login: 'memory-app[bot]' }),
      await postComment(issue, `<!-- memprune:reply-1 -->\n\n${COMMAND}`, {
        login: 'maintainer',
        token: 'personal-token',
      }),
      await runner.comment(issue, edited, { sender: 'maintainer', previousBody: COMMAND }),
    ];
    for (const run of runs) expect(run).toMatchObject({ code: 0, calls: [] });
  });

  test('from a copy of the report that another user wrote', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose({ 'notes.txt': 'x' });
    const copy = github.comment(
      pull.number,
      '<!-- memprune:report -->\n- [x] Fix <!-- memprune:do abc -->',
      'outsider',
    );
    expect((await runner.comment(pull, copy, { sender: 'maintainer', previousBody: '' })).writes).toEqual([]);
  });
});
