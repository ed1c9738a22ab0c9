// Puts a Brotli and a gzip copy beside each script and style sheet that the server hands out. Browsers take Brotli only
// over HTTPS.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';

const FOLDERS = ['dist/apps/dashboard/assets', 'dist/client'];

const FORMATS = {
  // The highest quality would slow the build for little gain.
  br: (bytes) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }),
  gz: (bytes) => promisify(gzip)(bytes, { level: constants.Z_BEST_COMPRESSION }),
};

export async function compressServed() {
  for (const folder of FOLDERS) {
    for (const name of (await readdir(folder)).filter((one) => /\.(js|css)$/.test(one))) {
      const bytes = await readFile(join(folder, name));
      for (const [extension, compress] of Object.entries(FORMATS))
        await writeFile(join(folder, `${name}.${extension}`), await compress(bytes));
    }
  }
}
