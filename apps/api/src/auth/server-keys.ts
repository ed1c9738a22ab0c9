import { timingSafeEqual } from 'node:crypto';
import { hashKey } from '@ledger/ledger';

function createMatcher(key: string | undefined): (keyHash: string) => boolean {
  if (key === undefined) return () => false;
  const hash = Buffer.from(hashKey(key));
  return (keyHash) => timingSafeEqual(hash, Buffer.from(keyHash));
}

/** The keys that belong to the server, and to no campaign. */
export class ServerKeys {
  readonly isAdmin: (keyHash: string) => boolean;
  /** The metrics key reads the metrics and nothing else, so that Prometheus need not hold the admin key. */
  readonly isMonitor: (keyHash: string) => boolean;

  constructor({ adminKey, metricsKey }: { adminKey: string; metricsKey?: string | undefined }) {
    this.isAdmin = createMatcher(adminKey);
    this.isMonitor = createMatcher(metricsKey);
  }
}
