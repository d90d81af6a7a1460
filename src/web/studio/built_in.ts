// What build_studio.js puts into the page, beside the script.
import { byId } from '../viewer/dom.js';
import type { Look } from './config/looks.js';
import type { SchemaNode } from './config/schema.js';

interface BuiltIn {
  schema: SchemaNode & { definitions: Record<string, SchemaNode> };
  sets: { name: string; size: number }[];
  looks: Look[];
  example: { name: string; text: string; font: string; sample: string };
  worker: string;
  /** Files, each compressed with zlib and in base64. */
  packed: { program: string; files: Record<string, string> };
}

export const builtIn: BuiltIn = JSON.parse(byId('built-in').textContent);
