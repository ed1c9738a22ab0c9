import { recordsFrom } from '@ledger/ledger';
import { Refusal } from '@ledger/rulebook';
import { type EventStore, newRecord, type StoredRecord, WrongRevision } from '@ledger/store';
import { FORMAT } from '@ledger/witness';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER, OPTIONS, type ServerOptions } from '../config/config.module.js';
import { SigningKey } from '../config/signing-key.js';
import { STORE } from '../storage/storage.module.js';

export const IDENTITY_STREAM = 'identity';

/** The signing key that the store records. The store has its private half too, unless the operator supplied the key. */
interface Adopted {
  readonly verifierKey?: string;
  readonly key?: SigningKey | undefined;
}

function parseAdopted({ data, metadata }: StoredRecord): Adopted {
  try {
    const { verifierKey } = JSON.parse(data) as { verifierKey: string };
    const secret = (JSON.parse(metadata) as { private?: { signingKey: string } }).private?.signingKey;
    return { verifierKey, key: secret === undefined ? undefined : SigningKey.parse(secret) };
  } catch {
    // A damaged record gives no key. Making a new one would make every player's witness report a changed host.
    return {};
  }
}

/**
 * The key that this server signs with. The store names it, so every server on one store has the same. A server that
 * lacks that key signs nothing, since a second key would look to the players like another host.
 */
@Injectable()
export class Identity implements OnModuleInit {
  private readonly supplied: SigningKey | undefined;
  private adopted: Adopted | undefined;
  private count = 0;
  /**
   * A supplied key is recorded only once, at the start, so that two servers with different keys do not keep replacing
   * each other's.
   */
  private settled = false;

  constructor(
    @Inject(STORE) private readonly store: EventStore,
    @Inject(LOGGER) private readonly log: Logger,
    @Inject(OPTIONS) { signingKey }: ServerOptions,
  ) {
    this.supplied = signingKey;
  }

  /** The key is made now, so that every backup has it. A store that cannot be written to yet must not stop the start. */
  async onModuleInit(): Promise<void> {
    await this.key().catch((error: unknown) => this.log.warn({ err: error }, 'cannot sign receipts yet'));
  }

  async key(): Promise<SigningKey> {
    const { supplied } = this;
    await this.catchUp();
    while (
      !this.settled &&
      (supplied ? this.adopted?.verifierKey !== supplied.verifierKey.text : !this.adopted)
    ) {
      await this.adopt(supplied ?? SigningKey.generate());
      await this.catchUp();
    }
    this.settled = true;
    const key = [supplied, this.adopted?.key].find(
      (one) => one && one.verifierKey.text === this.adopted?.verifierKey,
    );
    if (key) return key;
    throw new Refusal(
      'unavailable',
      'no-signing-key',
      "This server does not have the key that its store's receipts are signed with. Whoever runs it must give every server the same LEDGER_SIGNING_KEY.",
    );
  }

  private async adopt(key: SigningKey): Promise<void> {
    const secret = key === this.supplied ? undefined : { signingKey: key.secret() };
    const metadata = { format: FORMAT, private: secret };
    const record = newRecord('identity.adopted', { verifierKey: key.verifierKey.text }, metadata);
    await this.store.append(IDENTITY_STREAM, this.count - 1, [record]).catch((error: unknown) => {
      // Another server was first.
      if (!(error instanceof WrongRevision)) throw error;
    });
  }

  private async catchUp(): Promise<void> {
    for await (const records of recordsFrom(this.store, IDENTITY_STREAM, this.count)) {
      const last = records.at(-1);
      if (last && last.revision >= this.count)
        [this.adopted, this.count] = [parseAdopted(last), last.revision + 1];
    }
  }
}
