import { UserError } from '../../util/errors.js';
import { appendUrlPath, sendRequest, parseJsonResponse, parseSecureUrl } from './request.js';

export interface ConfluenceSite {
  url: string;
  /** The value of the Authorization header. */
  authorization: string;
  /** The space's key, or its numeric id. */
  space: string;
  parent: string;
}

interface Page {
  title: string;
  /** The text, in Confluence's storage format. */
  storage: string;
}

interface Listing {
  results?: { id?: string }[];
}

const service = 'Confluence';

/** A token with scopes works only here, followed by the site's id. At the site's own address it counts as no token. */
const GATEWAY = 'https://api.atlassian.com/ex/confluence';

const ACCESS_HINT =
  "Check the address, the token and its user's rights in the space. A token with scopes needs read:space:confluence, read:page:confluence and write:page:confluence.";

class AccessDeniedError extends UserError {}

/** Creates the page through Confluence Cloud's REST API v2, unless the space has one of that title. */
export async function createPageOnce(site: ConfluenceSite, page: Page, request = sendRequest): Promise<boolean> {
  const address = parseSecureUrl(site.url.replace(/(\/wiki)?\/*$/, ''), 'The Confluence address');
  try {
    return await createPageAt(address, site, page, request);
  } catch (error) {
    // The token goes to Atlassian's gateway only if the site is Atlassian's.
    if (!(error instanceof AccessDeniedError) || !address.hostname.endsWith('.atlassian.net')) throw error;
    const tenant = await request(new URL('/_edge/tenant_info', address), { service });
    const { cloudId }: { cloudId?: string } = tenant.ok ? parseJsonResponse(tenant, service) : {};
    if (!cloudId) throw error;
    return createPageAt(new URL(`${GATEWAY}/${encodeURIComponent(cloudId)}`), site, page, request);
  }
}

async function createPageAt(
  address: URL,
  { authorization, space, parent }: ConfluenceSite,
  { title, storage }: Page,
  request: typeof sendRequest,
): Promise<boolean> {
  const callApi = async (path: string, body?: unknown): Promise<Listing> => {
    const reply = await request(appendUrlPath(address, `wiki/api/v2/${path}`), { service, authorization, body });
    if (reply.ok) return parseJsonResponse(reply, service);
    const statusMessage = `Confluence answered ${reply.status}.`;
    throw [401, 403, 404].includes(reply.status)
      ? new AccessDeniedError(`${statusMessage} ${ACCESS_HINT}`)
      : new UserError(statusMessage);
  };
  const findFirstId = async (path: string, query: Record<string, string>) =>
    (await callApi(`${path}?${new URLSearchParams(query).toString()}`)).results?.[0]?.id;

  const spaceId = /^\d+$/.test(space) ? space : await findFirstId('spaces', { keys: space });
  if (!spaceId) throw new AccessDeniedError(`Confluence shows this user no space with the key ${space}.`);
  if (await findFirstId('pages', { 'space-id': spaceId, title })) return false;
  const body = { representation: 'storage', value: storage };
  await callApi('pages', { spaceId, status: 'current', title, parentId: parent || undefined, body });
  return true;
}
