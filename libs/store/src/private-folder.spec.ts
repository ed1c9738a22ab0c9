import { chmodSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makePrivateFolder } from './private-folder.js';

describe('a private folder', () => {
  const modeOf = (path: string) => statSync(path).mode & 0o777;

  it('is for its owner alone, as are the folders made on the way, and one that was there stays as it is', () => {
    const root = mkdtempSync(join(tmpdir(), 'private-folder-'));
    try {
      chmodSync(root, 0o755);
      makePrivateFolder(join(root, 'data', 'backups'));
      makePrivateFolder(root);
      expect([root, join(root, 'data'), join(root, 'data', 'backups')].map(modeOf)).toEqual([
        0o755, 0o700, 0o700,
      ]);
    } finally {
      rmSync(root, { recursive: true });
    }
  });
});
