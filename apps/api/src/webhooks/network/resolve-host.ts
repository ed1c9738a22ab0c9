import { lookup, Resolver, SERVFAIL, TIMEOUT } from 'node:dns/promises';
import { isIP } from 'node:net';
import { Lock } from '@ledger/ledger';
import { isRecord } from '@ledger/rulebook';

/** The two ways to look a name up. Only tests replace them. */
export interface NameServices {
  readonly dns: Record<'resolve4' | 'resolve6', (name: string) => Promise<string[]>>;
  readonly system: (name: string) => Promise<readonly { readonly address: string }[]>;
}

const REAL: NameServices = {
  dns: new Resolver({ timeout: 2000, tries: 2 }),
  system: (name) => lookup(name, { all: true }),
};

/** A look-up that has waited this long for its turn is given up. */
const LONGEST_WAIT_MS = 10_000;

const turns = new Lock();
const asking = new Map<string, Promise<string[]>>();

/** The system's look-ups share two threads and cannot be cancelled. Webhooks use one, which leaves the other to the store. */
function askSystem(host: string, { system }: NameServices): Promise<string[]> {
  const since = performance.now();
  const ask = async () => (performance.now() - since > LONGEST_WAIT_MS ? [] : system(host).catch(() => []));
  const answer =
    asking.get(host) ??
    turns.run(ask).then((found) => {
      asking.delete(host);
      return found.map(({ address }) => address);
    });
  asking.set(host, answer);
  return answer;
}

const saysNameServerIsDead = (answer: PromiseSettledResult<unknown>) =>
  answer.status === 'rejected' &&
  isRecord(answer.reason) &&
  (answer.reason.code === TIMEOUT || answer.reason.code === SERVFAIL);

/**
 * A URL's host as addresses, and none if it cannot be found. DNS is asked directly, so that a few dead name servers
 * hold up no other webhook. The system is asked for what DNS does not have, such as a name in the hosts file, and when
 * DNS cannot be asked at all, as on some Windows machines.
 */
export async function resolveHost({ hostname }: URL, services = REAL): Promise<string[]> {
  const host = hostname.replace(/^\[(.*)\]$/, '$1');
  if (isIP(host) !== 0) return [host];
  if (host.includes('.')) {
    const answers = await Promise.allSettled([services.dns.resolve4(host), services.dns.resolve6(host)]);
    const found = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
    if (found.length > 0 || answers.some(saysNameServerIsDead)) return found;
  }
  return askSystem(host, services);
}
