// Records the built API as released. From then on the tests fail if anything in it is removed or narrowed.
import { readFileSync, writeFileSync } from 'node:fs';

const document = JSON.parse(readFileSync('dist/openapi.json', 'utf8'));
writeFileSync('test/golden/openapi.json', `${JSON.stringify(document, null, 1)}\n`);
