import { accessSync, constants } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { SNAPSHOT_VERSION } from '@ledger/ledger';
import { type Cache, makePrivateFolder, NO_CACHE, openCache, findSqliteFile } from '@ledger/store';
import type { Logger } from 'pino';
import type { ServeOptions } from '../config/options.js';
import { readOrCreateAdminKey } from './admin-key.js';

/** The folder for the admin key and the cache. It is created only when one of them has to be written. */
export class DataFolder {
  readonly path: string;
  readonly adminKeyFile: string;
  private readonly cacheFile: string;

  constructor(private readonly options: Pick<ServeOptions, 'store' | 'data' | 'cache'>) {
    const file = findSqliteFile(options.store);
    this.path = resolve(options.data ?? (file ? dirname(file) : 'data'));
    this.adminKeyFile = join(this.path, 'admin.key');
    this.cacheFile = options.cache ?? join(this.path, `${file ? basename(file) : 'ledger'}.cache`);
  }

  adminKey(): string {
    return this.writing(() => readOrCreateAdminKey(this.adminKeyFile));
  }

  openCache(codeVersion: string, log: Logger): Cache {
    if (this.cacheFile === 'off') return NO_CACHE;
    if (this.options.cache === undefined) this.writing(() => accessSync(this.path, constants.W_OK));
    const cache = openCache(this.cacheFile, `${SNAPSHOT_VERSION}${codeVersion}`);
    if (!cache)
      log.warn({ path: this.cacheFile }, 'cannot open the cache, so restarts and past reads will be slow');
    return cache ?? NO_CACHE;
  }

  private writing<T>(work: () => T): T {
    try {
      makePrivateFolder(this.path);
      return work();
    } catch (cause) {
      const { errno = 0, code, message } = cause as NodeJS.ErrnoException;
      const reason = code === 'EEXIST' ? 'it is a file' : (getSystemErrorMap().get(errno)?.[1] ?? message);
      throw new Error(`Cannot use the data folder ${this.path}: ${reason}. Choose another with --data.`, {
        cause,
      });
    }
  }
}
