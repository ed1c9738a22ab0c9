// Writes the built server's OpenAPI document, and the client's types from it. Neither is committed, so neither can be stale.
import 'reflect-metadata';
import { writeFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import { featureModules } from '../dist/apps/api/src/app.module.js';
import { openApiDocument } from '../dist/apps/api/src/openapi/document.js';
import { rulebook } from '../dist/apps/api/src/rulebook.js';

const document = JSON.stringify(openApiDocument(featureModules(rulebook), rulebook));
writeFileSync('dist/openapi.json', document);

const types = astToString(await openapiTS(JSON.parse(document), { defaultNonNullable: false }));
writeFileSync('libs/client/src/openapi.generated.ts', `// Made by \`npm run build\`. Do not edit.\n${types}`);
