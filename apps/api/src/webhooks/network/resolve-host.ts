import { lookup, NODATA, NOTFOUND, Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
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

const saysNoSuchName = (answer: PromiseSettledResult<unknown>) =>
  answer.status === 'rejected' &&
  isRecord(answer.reason) &&
  (answer.reason.code === NOTFOUND || answer.reason.code === NODATA);

/**
 * A URL's host as addresses, and none if it cannot be found. DNS is asked directly, since the system's look-ups share
 * two threads, which a few dead name servers would keep from every other webhook. The system is asked only for what
 * DNS does not have, such as `localhost` or a name in the hosts file.
 */
export async function resolveHost({ hostname }: URL, { dns, system } = REAL): Promise<string[]> {
  const host = hostname.replace(/^\[(.*)\]$/, '$1');
  if (isIP(host) !== 0) return [host];
  if (host.includes('.')) {
    const answers = await Promise.allSettled([dns.resolve4(host), dns.resolve6(host)]);
    if (!answers.every(saysNoSuchName))
      return answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  }
  return (await system(host).catch(() => [])).map(({ address }) => address);
}
