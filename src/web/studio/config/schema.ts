// What the JSON Schema allows at a key, with its references and alternatives flattened.
import type { Value } from './values.js';

export interface SchemaNode {
  $ref?: string;
  allOf?: SchemaNode[];
  anyOf?: SchemaNode[];
  oneOf?: SchemaNode[];
  type?: string | string[];
  enum?: Value[];
  minimum?: number;
  maximum?: number;
  pattern?: string;
  properties?: Record<string, SchemaNode>;
  required?: string[];
  items?: SchemaNode;
  minItems?: number;
  maxItems?: number;
  description?: string;
  default?: Value;
}

export interface Range {
  min: number;
  max: number;
  isWhole: boolean;
}

export class Shape {
  readonly #nodes: SchemaNode[];

  constructor(
    nodes: SchemaNode[],
    private readonly definitions: Record<string, SchemaNode>,
  ) {
    const flatten = (node: SchemaNode): SchemaNode[] => [
      node,
      ...[
        ...(node.$ref ? [definitions[node.$ref.replace('#/definitions/', '')]] : []),
        ...(node.allOf ?? []),
        ...(node.anyOf ?? []),
        ...(node.oneOf ?? []),
      ].flatMap(flatten),
    ];
    this.#nodes = nodes.flatMap(flatten);
  }

  first<Field extends 'description' | 'default' | 'minItems' | 'maxItems' | 'required'>(
    field: Field,
  ) {
    return this.#nodes.find((node) => node[field] !== undefined)?.[field];
  }

  takes(type: string) {
    return this.#nodes.some((node) => [node.type].flat().includes(type));
  }

  get exists() {
    return this.#nodes.length > 0;
  }

  get choices() {
    return [...new Set(this.#nodes.flatMap((node) => node.enum ?? []))].filter((it) => it !== null);
  }

  get range(): Range | undefined {
    const { minimum, maximum } = this.#nodes.find((node) => node.maximum !== undefined) ?? {};
    if (minimum === undefined || maximum === undefined) return undefined;
    return { min: minimum, max: maximum, isWhole: !this.takes('number') };
  }

  get isColor() {
    return this.#nodes.some((node) => node.pattern?.startsWith('^#'));
  }

  get keyNames() {
    return [...new Set(this.#nodes.flatMap((node) => Object.keys(node.properties ?? {})))];
  }

  key(name: string) {
    return new Shape(
      this.#nodes.flatMap((node) => node.properties?.[name] ?? []),
      this.definitions,
    );
  }

  get items() {
    return new Shape(
      this.#nodes.flatMap((node) => node.items ?? []),
      this.definitions,
    );
  }
}
