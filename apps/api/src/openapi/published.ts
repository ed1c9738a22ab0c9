import type { Rulebook } from '@ledger/rulebook';
import type { DynamicModule, Type } from '@nestjs/common';
import { openApiDocument } from './document.js';
import { type Document, mapSchemas } from './document-parts.js';
import { withExamples } from './examples/examples.js';
import { listRoutes } from './routes.js';
import { SchemaNames } from './schema-names.js';

function withNames(document: Document): Document {
  const names = new SchemaNames(document.components.schemas);
  const rewritten = mapSchemas(document, names.rewrite.bind(names));
  return { ...rewritten, components: { ...rewritten.components, schemas: names.schemas } };
}

/** The OpenAPI document as it is served: with the names that generators need, and with examples. */
export function publishedDocument(
  modules: readonly (Type | DynamicModule)[],
  rulebook: Rulebook,
  url?: string,
): Promise<object> {
  const document = withNames(openApiDocument(modules, rulebook, url) as Document);
  return withExamples(document, listRoutes(modules), rulebook);
}
