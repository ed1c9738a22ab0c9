import { campaign, originOf, Refusal, THE_PUBLIC } from '@ledger/rulebook';
import type { Ledger } from '../campaigns/ledger.js';
import type { Entry } from '../format/entry.js';
import type { Reader } from '../reading/reader.js';

/** The campaigns on this server that a fork descends from, as their tables see them. */
async function* originalsOf(ledger: Ledger, fork: Reader): AsyncGenerator<Reader> {
  for (let { kind, from } = originOf(fork.state); kind === 'forked' && from !== null;) {
    // A deleted campaign no longer says what it came from, but the fork knows the first of the line.
    const found = (await ledger.find(from)) ?? (await ledger.find(fork.history.origin));
    if (!found) return;
    const original = await found.read(() => THE_PUBLIC, { signal: fork.signal });
    yield original;
    if (campaign.of(original.state).id !== from) return;
    ({ kind, from } = originOf(original.state));
  }
}

async function firstSecret(reader: Reader, upTo: number): Promise<Entry | undefined> {
  for await (const entry of reader.entries({ after: 0, upTo: Math.min(upTo, reader.position) }))
    if (!reader.viewerFilter.seesAll(entry)) return entry;
  return undefined;
}

/**
 * Why a fork may not be unsealed, if it may not. It holds copies of its original's secrets, whose table may still be playing
 * for them and would never be told. No rule can read another campaign, so this is asked before `campaign.unseal` is sent.
 */
export async function whyNotUnseal(ledger: Ledger, fork: Reader): Promise<Refusal | undefined> {
  for await (const original of originalsOf(ledger, fork)) {
    const secret = await firstSecret(original, fork.history.forkedAt);
    if (secret && (await fork.entryWith(secret.seq))?.hash === secret.hash)
      return new Refusal(
        'against-the-rules',
        'original-sealed',
        `This is a fork of "${campaign.of(original.state).id}", and would give away what is still secret there. Unseal that campaign first, or disclose single entries here.`,
      );
  }
  return undefined;
}
