import { isMap, isSeq, type ParsedNode, type YAMLSeq } from 'yaml';
import { isRecord } from './fields.js';
import { type YamlError, parseYaml, type YamlDocument } from './yaml.js';

/** The YAML node of one entry, with its parsed value. */
export interface EntryNode {
  node: ParsedNode;
  value: unknown;
  document: YamlDocument;
  /** The parent list. Undefined if the entry is a whole document. */
  list?: YAMLSeq.Parsed;
}

export interface EntryFileLayout {
  entryNodes: EntryNode[];
  documents: YamlDocument[];
  errors: YamlError[];
}

export const isCollection = (value: unknown): value is { memories: unknown } => isRecord(value) && 'memories' in value;

/** Returns the document's root list or its `memories` list. */
export function getEntryList({ node, value }: YamlDocument): YAMLSeq.Parsed | undefined {
  const list = isCollection(value) && isMap(node) ? node.get('memories', true) : node;
  return isSeq(list) ? list : undefined;
}

/** Finds the entry nodes in any supported layout: one entry, a list, a `memories` map, or several documents. */
export function parseEntryLayout(text: string): EntryFileLayout {
  const { documents, errors } = parseYaml(text);
  const entryNodes = documents.flatMap((document): EntryNode[] => {
    const { node, value } = document;
    const list = getEntryList(document);
    if (!list) return isCollection(value) ? [] : [{ node, value, document }];
    const values = (isCollection(value) ? value.memories : value) as unknown[];
    return list.items.map((item, index) => ({ node: item, value: values[index], document, list }));
  });
  return { entryNodes, documents, errors };
}
