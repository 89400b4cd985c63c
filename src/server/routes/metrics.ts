import type { Handler } from 'hono';
import type { Service } from '../service.js';

export const createMetricsHandler =
  ({ metrics: { registry } }: Service): Handler =>
  async (c) =>
    c.body(await registry.metrics(), 200, { 'content-type': registry.contentType });
