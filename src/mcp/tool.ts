import type { z } from 'zod';
import type { McpHost, McpProject } from './host.js';
import type { LiveMemory } from './live-memory.js';

export interface ToolContext {
  host: McpHost;
  project: McpProject;
  memory: LiveMemory;
}

export interface McpTool<Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  /** Agents send it to their model in every request, so keep it short. */
  description: string;
  inputSchema: Schema;
  isReadOnly: boolean;
  /** Returns the result, which is sent as JSON. A thrown error's message is sent as a tool error. */
  run(input: z.infer<Schema>, context: ToolContext): Promise<object>;
}

export const defineTool = <Schema extends z.ZodObject>(tool: McpTool<Schema>): McpTool => tool;
