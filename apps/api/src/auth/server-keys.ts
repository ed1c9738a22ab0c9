import { timingSafeEqual } from 'node:crypto';
import { hashKey } from '@ledger/ledger';
import { Inject, Injectable } from '@nestjs/common';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { DataFolder } from '../storage/data-folder.js';

function createMatcher(key: string | undefined): (keyHash: string) => boolean {
  if (key === undefined) return () => false;
  const hash = Buffer.from(hashKey(key));
  return (keyHash) => timingSafeEqual(hash, Buffer.from(keyHash));
}

/** The keys that belong to the server, and to no campaign. */
@Injectable()
export class ServerKeys {
  readonly isAdmin: (keyHash: string) => boolean;
  /** The metrics key reads the metrics and nothing else, so that Prometheus need not hold the admin key. */
  readonly isMonitor: (keyHash: string) => boolean;

  constructor(@Inject(OPTIONS) { adminKey, metricsKey }: ServerOptions, folder: DataFolder) {
    this.isAdmin = createMatcher(adminKey ?? folder.adminKey());
    this.isMonitor = createMatcher(metricsKey);
  }
}
