// The bare repository behind the loopback GitHub.
import { execFileSync } from 'node:child_process';
import { stringify } from 'yaml';

const PERSON = { name: 'Test author', email: 'author@example.invalid' };

/** As a file's content in `commit`. */
export class Symlink {
  constructor(target) {
    this.target = target;
  }
}

const quotePath = (path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

function toFileCommand([path, content]) {
  if (content === null) return `D ${quotePath(path)}\n`;
  const isLink = content instanceof Symlink;
  const text = isLink ? content.target : typeof content === 'string' ? content : stringify(content);
  return `M ${isLink ? 120000 : 100644} inline ${quotePath(path)}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
}

export class BareRepository {
  /** The date of new commits, and of whatever else happens. */
  today = '2027-03-01';

  constructor(dir) {
    this.dir = dir;
    this.env = { PATH: process.env.PATH, HOME: dir, GIT_CONFIG_NOSYSTEM: '1' };
    this.git(['init', '--quiet', '--bare', '--template=', '--initial-branch=main']);
    this.git(['config', 'uploadpack.allowAnySHA1InWant', 'true']);
    this.git(['config', 'uploadpack.allowFilter', 'true']);
  }

  git(args, { input, env, cwd = this.dir } = {}) {
    const options = { cwd, input, env: { ...this.env, ...env }, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 };
    return execFileSync('git', args, options);
  }

  /** The trimmed output, or undefined if git says no. */
  ask(...args) {
    try {
      return this.git(args).trim();
    } catch {
      return undefined;
    }
  }

  /** A text is written as it is, null deletes, a `Symlink` links, and anything else becomes YAML. */
  writeTree(baseTree, files) {
    const header = `commit refs/scratch\ncommitter x <x> 0 +0000\ndata 0\n`;
    const base = baseTree ? `M 040000 ${baseTree} ""\n` : '';
    const input = `${header}${base}${Object.entries(files).map(toFileCommand).join('')}ls ""\n`;
    return this.git(['fast-import', '--quiet', '--force'], { input }).split(/\s/)[2];
  }

  writeCommit(tree, parents, message, { name, email } = PERSON) {
    const values = { NAME: name, EMAIL: email, DATE: `${this.today}T00:00:00Z` };
    const env = {};
    for (const role of ['AUTHOR', 'COMMITTER'])
      for (const [field, value] of Object.entries(values)) env[`GIT_${role}_${field}`] = value;
    return this.git(['commit-tree', tree, ...parents.flatMap((id) => ['-p', id])], { input: message, env }).trim();
  }

  /** Throws on a conflict. */
  mergedTree(ours, theirs) {
    return this.git(['merge-tree', '--write-tree', ours, theirs]).trim();
  }

  mergeCommit(ours, theirs, message = `Merge ${theirs} into ${ours}`) {
    return this.writeCommit(this.mergedTree(ours, theirs), [ours, theirs], message);
  }

  tip(branch = 'main') {
    return this.target(`refs/heads/${branch}`);
  }

  target(ref) {
    return this.ask('rev-parse', '--verify', '--quiet', ref);
  }

  /** Without a commit, it deletes the branch. */
  setTip(branch, commit) {
    const ref = `refs/heads/${branch}`;
    this.git(['update-ref', ...(commit ? [ref, commit] : ['-d', ref])]);
    return commit;
  }

  /** A person's push. A new branch starts from main. */
  commit(branch, files, message = 'Change') {
    const parent = this.tip(branch) ?? this.tip();
    const tree = this.writeTree(parent && this.treeOf(parent), files);
    return this.setTip(branch, this.writeCommit(tree, parent ? [parent] : [], message));
  }

  treeOf(revision) {
    return this.ask('rev-parse', `${revision}^{tree}`);
  }

  isAncestor(older, newer) {
    return this.ask('merge-base', '--is-ancestor', older, newer) !== undefined;
  }

  read(revision, path = 'CLAUDE.md') {
    return this.git(['cat-file', 'blob', `${revision}:${path}`]);
  }

  paths(revision) {
    return this.git(['ls-tree', '-r', '-z', '--name-only', revision]).split('\0').slice(0, -1);
  }

  message(revision) {
    return this.ask('log', '-1', '--format=%B', revision, '--');
  }

  /** Such as `["M CLAUDE.md"]`. */
  changes(from, to) {
    const fields = this.git(['diff', '--name-status', '--no-renames', '-z', from, to, '--']).split('\0');
    return fields.flatMap((status, index) => (index % 2 === 0 && status ? `${status} ${fields[index + 1]}` : []));
  }
}
