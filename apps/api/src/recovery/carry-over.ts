import {
  type CarriedOver,
  type CarryOptions,
  carryOver,
  copyRestOfStream,
  type Ledger,
} from '@ledger/ledger';
import { counted, listed } from '@ledger/rulebook';
import { describeError, type EventStore } from '@ledger/store';
import { IDENTITY_STREAM } from '../receipts/identity.js';
import { carryWebhooks } from './webhooks.js';
import { withLedger } from './with-ledger.js';

/** Gives a restored store the access, erasures, later campaigns and signing key of the store that it replaces. */
export function carryOverFrom(
  opening: Promise<EventStore>,
  restored: Ledger,
  options?: CarryOptions,
): Promise<CarriedOver> {
  return withLedger(opening, async (replaced) => {
    const carried = await carryOver(replaced, restored, options);
    const fail = (what: string) => (error: unknown) =>
      void carried.failures.push(`${what}: ${describeError(error)}.`);
    await carryWebhooks(replaced, restored).catch(fail("The webhooks' URLs"));
    await copyRestOfStream(replaced.store, restored.store, IDENTITY_STREAM).catch(fail('The signing key'));
    return carried;
  });
}

/** Lines for the operator. `source` names the replaced store. */
export function describeCarriedOver(carried: CarriedOver, source: string): string[] {
  const { accessChanges, deletions, redactions, copied, lostEvents, failures } = carried;
  const some = (count: number, what: string) => (count > 0 ? counted(count, what) : []);
  const what = [
    accessChanges > 0 ? `${counted(accessChanges, 'change')} to members, keys and webhooks` : [],
    some(deletions, 'deletion'),
    some(redactions, 'redaction'),
    copied.map((id) => `the whole of the later campaign ${id}`),
  ].flat(2);
  const lost = [...lostEvents].map(([id, count]) => `${counted(count, 'event')} of ${id}`);
  return [
    what.length > 0 ? `Carried over from ${source}: ${listed(what)}.` : [],
    lost.length > 0 ? `Played since, and only in ${source}: ${listed(lost)}.` : [],
    failures.map((failure) => `NOT carried over. ${failure}`),
  ].flat();
}
