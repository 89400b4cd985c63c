// A GitHub organisation on loopback: the paged list of its repositories, and git's smart HTTP protocol for each.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { BareRepository } from './github-git.js';

const ORG_TOKEN = 'org-token';
const BASIC_CREDENTIALS = Buffer.from(`x-access-token:${ORG_TOKEN}`).toString('base64');

export class Organization {
  name = 'acme';
  /** `users` serves the repositories as those of a user. */
  kind = 'orgs';
  isPublic = false;
  maxPageSize = 100;
  repositories = new Map();
  /** The `url`, `authorization` and `body` of every request. */
  requests = [];
  #server = createServer((request, response) => void this.#handleRequest(request, response));

  static async start(directory) {
    const organization = Object.assign(new Organization(), { directory });
    await once(organization.#server.listen(0, '127.0.0.1'), 'listening');
    organization.url = `http://127.0.0.1:${organization.#server.address().port}`;
    organization.env = { GITHUB_SERVER_URL: organization.url, GH_TOKEN: ORG_TOKEN };
    return organization;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** `properties` may set `archived` and `fork`, and a `failure` of `[status, headers]` for git requests. */
  addRepository(name, files, properties) {
    const directory = join(this.directory, name);
    mkdirSync(directory);
    const repository = Object.assign(new BareRepository(directory), properties);
    if (files) repository.commit('main', files);
    this.repositories.set(name, repository);
    return repository;
  }

  async #handleRequest(request, response) {
    const url = new URL(request.url, this.url);
    const { authorization, 'content-encoding': encoding } = request.headers;
    const bytes = await buffer(request);
    const body = encoding === 'gzip' ? gunzipSync(bytes) : bytes;
    this.requests.push({ url: request.url, authorization, body: body.toString() });
    if (!this.isPublic && ![ORG_TOKEN, BASIC_CREDENTIALS].includes(authorization?.split(' ')[1]))
      return response.writeHead(401).end();
    if (url.pathname === `/api/v3/${this.kind}/${this.name}/repos`) return this.#sendPage(url, response);
    const [, owner, name] = url.pathname.split('/');
    const repository = owner === this.name && this.repositories.get(name.replace(/\.git$/, ''));
    if (!repository || repository.failure) return response.writeHead(...(repository?.failure ?? [404])).end();

    const isAdvertisement = request.method === 'GET';
    const args = ['upload-pack', '--stateless-rpc', ...(isAdvertisement ? ['--advertise-refs'] : []), repository.dir];
    const git = spawn('git', args, { env: { ...repository.env, GIT_PROTOCOL: 'version=2' } });
    git.stdin.on('error', () => undefined).end(body);
    const contentType = `application/x-git-upload-pack-${isAdvertisement ? 'advertisement' : 'result'}`;
    git.stdout.pipe(response.writeHead(200, { 'content-type': contentType }));
  }

  #sendPage(url, response) {
    const page = Number(url.searchParams.get('page') ?? 1);
    const pageSize = Math.min(this.maxPageSize, Number(url.searchParams.get('per_page') ?? 30));
    const items = [...this.repositories]
      .slice((page - 1) * pageSize, page * pageSize)
      .map(([name, { archived = false, fork = false }]) => ({ full_name: `${this.name}/${name}`, archived, fork }));
    url.searchParams.set('page', page + 1);
    const link = page * pageSize < this.repositories.size && { link: `<${url}>; rel="next"` };
    response.writeHead(200, { 'content-type': 'application/json', ...link }).end(JSON.stringify(items));
  }
}
