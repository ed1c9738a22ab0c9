import { isIP } from 'node:net';
import tls from 'node:tls';
import { StreamsClient } from '@eventstore/db-client/generated/streams_grpc_pb.js';
import { credentials } from '@grpc/grpc-js';
import { CannotOpenStore, NO_STREAM, openStore, OutcomeUnknown, StoreUnavailable } from '@ledger/store';
import { EventStoreDbDouble } from '@test/eventstoredb';
import { startOfAppend } from '@test/eventstoredb-wire';
import { describeSweep, sweep } from '@test/sweeps';
import { selfSigned } from './certificate.js';
import { afterTest, open, started } from './cleanup.js';
import { dataOf, eventually, outcome, record, records, settle, watch } from './records.js';
import { startRelay } from './relay.js';

// The real client against the double, whatever LEDGER_TEST_ESDB_URL says: a real server cannot be told to fail.

async function startNode(log?, certificate?) {
  const node = await new EventStoreDbDouble(log, certificate).start();
  afterTest(() => node.shutDown());
  return node;
}

let node, store;
beforeEach(async () => {
  node = await startNode();
  store = await open(node.url);
});

describe('opening', () => {
  const withPassword = (url) => url.replace('//', '//admin:hunter2@');

  it.each([
    ['a stopped server', () => node.shutDown(), /ECONNREFUSED|Connection dropped|CANCELLED/],
    ['a user without access', () => node.inject('read', 'denied'), /Access Denied/],
    [
      'a newer format',
      () => store.append('campaign_ledger_format', 0, [record('{"format":2}', { type: 'format.adopted' })]),
      /its format \(2\) is newer than this version reads \(1\)/,
    ],
  ])('refuses %s in one line', async (_, spoil, reason) => {
    await spoil();
    const error = await openStore(withPassword(node.url)).catch((error) => error);
    expect(error).toBeInstanceOf(CannotOpenStore);
    expect(error.message).toMatch(/^Cannot open EventStoreDB at esdb:\/\/127\.0\.0\.1:\d+: .*\.$/);
    expect(error.message).toMatch(reason);
    expect(error.message).not.toContain('hunter2');
  });

  it.each(['kurrentdb', 'kurrentdb+discover'])('takes %s:// for the same server', async (scheme) => {
    await store.append('a', NO_STREAM, records('0'));
    expect(await dataOf(await open(node.url.replace('esdb', scheme)), 'a')).toEqual(['0']);
  });

  it('overrules options that would break it', async () => {
    const copied = await open(`${node.url}&throwOnAppendFailure=false&tlsVerifyCert=false&defaultDeadline=1`);
    expect(await outcome(copied.append('a', 3, records('0')))).toBe('WrongRevision');
  });

  it('keeps a prefixed ledger apart', async () => {
    const [one, same] = [
      await open(`${node.url}&streamPrefix=amber`),
      await open(`${node.url}&streamPrefix=amber`),
    ];
    const seen = watch(same, 'catalogue');
    await settle();
    await one.append('catalogue', NO_STREAM, records('0'));
    await eventually(() => expect(seen).toEqual(['0']));
    expect(node.log.events('amber.catalogue')).toHaveLength(1);
    expect(await dataOf(store, 'catalogue')).toEqual([]);
  });
});

describeSweep.each(['esdb', 'esdb+discover'])('over TLS to an IP address, by %s://', (scheme) => {
  async function secured(address) {
    const certificate = selfSigned(address);
    const { port } = await startNode(undefined, certificate);
    const url = `${scheme}://admin:hunter2@127.0.0.1:${port}?maxDiscoverAttempts=1`;
    return { url, withAuthority: `${url}&tlsCAFile=${certificate.file}` };
  }

  it('appends and reads, and does not send the address as a name, which Node 25 refuses', async () => {
    const connect = jest.spyOn(tls, 'connect');
    afterTest(() => connect.mockRestore());
    const remote = await open((await secured('127.0.0.1')).withAuthority);
    await remote.append('a', NO_STREAM, records('0'));
    expect(await dataOf(remote, 'a')).toEqual(['0']);
    expect(new Set(connect.mock.calls.map(([{ servername }]) => isIP(servername)))).toEqual(new Set([0]));
  });

  it('refuses the certificate of another address', async () => {
    await expect(openStore((await secured('127.0.0.2')).withAuthority)).rejects.toThrow(
      "127.0.0.1 is not in the cert's list",
    );
  });

  it('names tlsCAFile when the authority is unknown', async () => {
    await expect(openStore((await secured('127.0.0.1')).url)).rejects.toThrow(
      /self.signed certificate.*tlsCAFile=FILE\.$/,
    );
  });
});

describe('the double', () => {
  it('stores nothing of an append that is cut off', async () => {
    const stub = new StreamsClient(`127.0.0.1:${node.port}`, credentials.createInsecure());
    afterTest(() => stub.close());
    const [options, event] = startOfAppend('a', record().id);
    const before = node.appendMessages;
    let cut = false;
    const call = stub.append(() => undefined);
    call.write(options);
    // It is cut off in the middle of its events, as by a deadline.
    const sendNext = () => call.write(event, () => cut || sendNext());
    sendNext();
    await eventually(() => expect(node.appendMessages).toBeGreaterThan(before + 10));
    cut = true;
    call.cancel();
    await settle();
    expect(node.log.events('a')).toEqual([]);
  });

  it('can end a read inside an append', async () => {
    await store.append('a', NO_STREAM, records('0', '1'));
    node.readsEndingInsideAppend = 1;
    expect([await dataOf(store, 'a'), await dataOf(store, 'a')]).toEqual([['0'], ['0', '1']]);
  });
});

describe('appending', () => {
  it('uses Append, though BatchAppend is offered', async () => {
    await store.append('a', NO_STREAM, records('0'));
    expect(node.batchAppends).toBe(0);
  });

  it('stores JSON events where that loses nothing', async () => {
    await store.append('a', NO_STREAM, records('{"face":20}', '{ "face": 20.0 }'));
    expect(node.log.events('a').map(({ contentType }) => contentType)).toEqual([
      'application/json',
      'application/octet-stream',
    ]);
  });

  it.each(['time-out', 'late-commit', 'lost-reply', 'silence'])(
    'does not know the outcome of a %s, and a resend settles it',
    async (fault) => {
      const sent = records('0', '1');
      node.inject('append', fault);
      await expect(store.append('a', NO_STREAM, sent)).rejects.toThrow(OutcomeUnknown);
      await store.append('a', NO_STREAM, sent);
      await settle();
      expect(await dataOf(store, 'a')).toEqual(['0', '1']);
    },
  );

  it.each([
    ['denied access', () => node.inject('append', 'denied')],
    ['a lower size limit', () => (node.maxAppendBytes = 10)],
  ])('takes %s as a definite refusal', async (_, spoil) => {
    spoil();
    await expect(store.append('a', NO_STREAM, records('0'))).rejects.toThrow(StoreUnavailable);
    expect(await dataOf(store, 'a')).toEqual([]);
  });

  sweep('keeps a burst under the limit of a connection', async () => {
    await Promise.all(Array.from({ length: 300 }, (_, n) => store.append(`s${n}`, NO_STREAM, records('0'))));
    expect(node.mostCallsAtOnce).toBeGreaterThan(1);
    expect(node.mostCallsAtOnce).toBeLessThan(100);
  });
});

describe('reading', () => {
  sweep.each(['cut-short', 'silence'])(
    'fails on a read that meets %s, rather than return a part',
    async (fault) => {
      await store.append('a', NO_STREAM, records('0', '1'));
      node.inject('read', fault);
      await expect(store.read('a', 0, { count: 10 })).rejects.toThrow(StoreUnavailable);
      expect(await dataOf(store, 'a')).toEqual(['0', '1']);
    },
  );

  it('finishes a read that is under way when the store is closed', async () => {
    await store.append('a', NO_STREAM, records(...Array(2000).fill('0')));
    const [data] = await Promise.all([dataOf(store, 'a'), store.close()]);
    expect(data).toHaveLength(2000);
  });
});

describe('following', () => {
  it('uses one subscription for all streams, and ends it with the last follower', async () => {
    const stops = Array.from({ length: 150 }, (_, n) => store.follow(`s${n}`, () => undefined));
    await eventually(() => expect(node.subscriptions.size).toBe(1));
    for (const stop of stops) stop();
    await eventually(() => expect(node.subscriptions.size).toBe(0));
  });

  it('subscribes again, and catches up, after the server ends the subscription', async () => {
    const other = await open(node.url);
    const seen = watch(store, 'a');
    await settle();
    node.endSubscriptions();
    await other.append('a', NO_STREAM, records('0'));
    await eventually(() => expect(seen).toEqual(['0']));
    await eventually(() => expect(node.subscriptions.size).toBe(1));
  });

  sweep.each(['denied', 'silence'])('falls back to polling when subscribing meets %s', async (fault) => {
    node.inject('subscribe', fault, 100);
    const seen = watch(store, 'a');
    await (await open(node.url)).append('a', NO_STREAM, records('0'));
    await eventually(() => expect(seen).toEqual(['0']));
  });
});

describeSweep('in a cluster', () => {
  it.each([
    ['a read', () => dataOf(store, 'a'), ['0']],
    ['an append', () => outcome(store.append('a', 0, records('1'))), 'done'],
  ])('takes %s to the new leader', async (_, call, answer) => {
    await store.append('a', NO_STREAM, records('0'));
    node.leader = await startNode(node.log);
    expect(await call()).toEqual(answer);
  });

  it('recovers from a discovery that failed', async () => {
    const discovering = await open(`${node.url.replace('esdb', 'esdb+discover')}&maxDiscoverAttempts=2`);
    const seen = watch(discovering, 'a');
    node.shutDown();
    for (let n = 0; n < 3; n++) await expect(discovering.ping()).rejects.toThrow(StoreUnavailable);
    await expect(discovering.append('a', NO_STREAM, records('lost'))).rejects.toThrow(StoreUnavailable);

    await node.start();
    await eventually(() => discovering.append('a', NO_STREAM, records('0')));
    await store.ping().catch(() => undefined);
    await store.append('a', 0, records('1'));
    await eventually(() => expect(seen).toEqual(['0', '1']));
  });
});

sweep('refuses work while the server is stopped, and recovers', async () => {
  await store.append('a', NO_STREAM, records('0'));
  node.shutDown();
  await expect(store.read('a', 0, { count: 1 })).rejects.toThrow(StoreUnavailable);
  const burst = Array.from({ length: 200 }, () => outcome(store.append('a', 0, records('lost'))));
  expect(new Set(await Promise.all(burst))).toEqual(new Set(['StoreUnavailable']));

  await node.start();
  await eventually(() => store.append('a', 0, records('1')));
  expect(await dataOf(store, 'a')).toEqual(['0', '1']);
});

sweep('answers everything while the network is silent, then recovers and catches up', async () => {
  const relay = await started(startRelay(node.port));
  const remote = await open(relay.reroute(node.url));
  const seen = watch(remote, 'followed');
  await settle();
  relay.fallSilent();
  await store.append('followed', NO_STREAM, records('missed'));

  const sent = records('0');
  const calls = [
    remote.append('a', NO_STREAM, sent),
    remote.read('a', 0, { count: 1 }),
    openStore(relay.reroute(node.url)),
  ];
  expect(await Promise.all(calls.map(outcome))).toEqual([
    'OutcomeUnknown',
    'StoreUnavailable',
    'CannotOpenStore',
  ]);

  relay.recover();
  await eventually(() => remote.append('a', NO_STREAM, sent));
  await eventually(() => expect(seen).toEqual(['missed']));
});

describe('a purge', () => {
  beforeEach(async () => {
    await store.append('a', NO_STREAM, records('"Quince"'));
    await store.delete('a');
    expect(node.log.text()).toContain('Quince');
  });

  it('starts a scavenge of its own, after one that was running', async () => {
    node.busyScavenges = 2;
    await store.purge();
    expect(node.log.text()).not.toContain('Quince');
  });

  it('says which right it lacks', async () => {
    node.inject('scavenge', 'denied');
    await expect(store.purge()).rejects.toThrow(/scavenge.*\$ops/);
  });
});
