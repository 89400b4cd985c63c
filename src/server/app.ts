import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { cors } from 'hono/cors';
import { HTTPException } from 'hono/http-exception';
import { BudgetOverflowError } from '../inject/select.js';
import { describeFailure } from '../io/failure.js';
import { UserError } from '../util/errors.js';
import { computeShortHash } from '../util/text.js';
import { type AccessPolicy, type ServerEnvironment, rejectBrowserRequests } from './guards.js';
import { createFeedbackHandler } from './routes/feedback.js';
import { createHealthHandler } from './routes/health.js';
import { createInjectHandler } from './routes/inject.js';
import { createMetricsHandler } from './routes/metrics.js';
import type { Service } from './service.js';

const ROUTES = 'POST /v1/mem/inject, POST /v1/mem/feedback, GET /health and GET /metrics';

export function createApp(
  service: Service,
  access: AccessPolicy,
  log: (text: string) => void,
): Hono<ServerEnvironment> {
  const app = new Hono<ServerEnvironment>();
  app.use(rejectBrowserRequests(access));
  if (access.origins.length > 0) app.use(cors({ origin: [...access.origins], allowMethods: ['GET', 'POST'] }));
  // Registered before the token check, so that a load balancer needs no token.
  app.get('/health', createHealthHandler(service));
  if (access.token) app.use(requireToken(access.token));
  app.post('/v1/mem/inject', createInjectHandler(service));
  app.post('/v1/mem/feedback', createFeedbackHandler(service));
  app.get('/metrics', createMetricsHandler(service));

  app.notFound((c) => c.json({ error: `The routes are ${ROUTES}.` }, 404));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return error.res ?? c.json({ error: error.message }, error.status);
    if (error instanceof BudgetOverflowError) service.metrics.overflows.inc();
    if (error instanceof UserError)
      return c.json({ error: error.message }, error instanceof BudgetOverflowError ? 422 : 400);
    // An incomplete request means that the client disconnected, which is not a server error.
    if (c.env.incoming.complete) log(describeFailure(error));
    return c.json({ error: "The request failed. The server's log says why." }, 500);
  });
  return app;
}

function requireToken(token: string) {
  const unauthorizedResponse = { message: { error: 'Send the token as "Authorization: Bearer TOKEN".' } };
  return bearerAuth<ServerEnvironment>({
    token,
    // Hashes synchronously: the default function waits for a worker thread on every request.
    hashFunction: (text: string) => computeShortHash(text, 64),
    noAuthenticationHeader: unauthorizedResponse,
    invalidAuthenticationHeader: unauthorizedResponse,
    invalidToken: unauthorizedResponse,
  });
}
