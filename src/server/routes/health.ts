import type { Handler } from 'hono';
import { getCurrentTime } from '../../io/clock.js';
import { hasExpired, isActive } from '../../model/entry.js';
import type { Service } from '../service.js';

/** Returns only counts, because it needs no token. A degraded server still serves, so the status code stays 200. */
export const createHealthHandler =
  ({ live, metrics }: Service): Handler =>
  (c) => {
    const { entries, config } = live.memory.store;
    const now = getCurrentTime();
    return c.json({
      status: live.isDegraded ? 'degraded' : 'healthy',
      memories_count: entries.length,
      active_rules: entries.filter((entry) => isActive(entry) && !hasExpired(entry, config, now)).length,
      last_updated: new Date(live.loadedAt).toISOString(),
      cache_hit_rate: metrics.cacheHitRate,
    });
  };
