// Jest's transform for TypeScript. Types become spaces, so stack traces need no source map.
import { stripTypeScriptTypes } from 'node:module';

export default { process: (source) => ({ code: stripTypeScriptTypes(source) }) };
