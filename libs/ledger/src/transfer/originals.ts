import { campaign, originOf, readInput, redact, Refusal, THE_PUBLIC, unsealCampaign } from '@ledger/rulebook';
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

/** A fork holds copies of its original's secrets, whose table may still be playing for them and would never be told. */
async function whyNotUnseal(ledger: Ledger, fork: Reader): Promise<Refusal | undefined> {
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

/** A redaction reaches every copy of a note, and a fork's keys may be held by people who have no say in its original. */
async function whyNotRedact(ledger: Ledger, fork: Reader, seq: number): Promise<Refusal | undefined> {
  const entry = seq < fork.history.forkedAt ? await fork.entryWith(seq) : undefined;
  if (!entry) return undefined;
  let oldest: string | undefined;
  for await (const original of originalsOf(ledger, fork))
    if ((await original.entryWith(seq))?.hash === entry.hash) oldest = campaign.of(original.state).id;
  if (oldest === undefined) return undefined;
  return new Refusal(
    'against-the-rules',
    'entry-in-original',
    `Entry ${entry.seq} is a copy of one in "${oldest}", which a fork cannot change. Redact it there, and it is erased here too.`,
  );
}

/**
 * For one request, says why a fork may not send a command that would reach its original. No rule can read another
 * campaign, so ask before sending. `read` gives the fork's present.
 */
export function forkRefusals(ledger: Ledger, read: () => Promise<Reader>) {
  let ofUnsealing: Promise<Refusal | undefined> | undefined;
  return async (command: string, input: object): Promise<Refusal | undefined> => {
    if (command === unsealCampaign.name)
      return (ofUnsealing ??= read().then((fork) => whyNotUnseal(ledger, fork)));
    if (command === redact.name)
      return whyNotRedact(ledger, await read(), readInput(redact.input, input).entry);
    return undefined;
  };
}
