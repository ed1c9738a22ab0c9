// Writes the built server's OpenAPI document, and the client's types from it. Neither is committed, so neither can be stale.
import 'reflect-metadata';
import { writeFileSync } from 'node:fs';
import { astToString, resolveRef, scanDiscriminators, transformSchema } from 'openapi-typescript';
import { featureModules } from '../dist/apps/api/src/app.module.js';
import { publishedDocument } from '../dist/apps/api/src/openapi/published.js';
import { rulebook } from '../dist/apps/api/src/rulebook.js';

const document = JSON.stringify(await publishedDocument(featureModules(rulebook), rulebook));
writeFileSync('dist/openapi.json', document);

// The library's default export would first lint and bundle the document, for seconds. `check:openapi` lints it.
const schema = JSON.parse(document);
const context = {
  discriminators: scanDiscriminators(schema, {}),
  resolve: (ref) => resolveRef(schema, ref, { silent: false }),
  injectFooter: [],
};
const types = astToString(transformSchema(schema, context));
writeFileSync('libs/client/src/openapi.generated.ts', `// Made by \`npm run build\`. Do not edit.\n${types}`);
