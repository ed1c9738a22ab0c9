import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { GossipService } from '@eventstore/db-client/generated/gossip_grpc_pb.js';
import { OperationsService } from '@eventstore/db-client/generated/operations_grpc_pb.js';
import { ServerFeaturesService } from '@eventstore/db-client/generated/serverfeatures_grpc_pb.js';
import { StreamsService } from '@eventstore/db-client/generated/streams_grpc_pb.js';
import { Server, ServerCredentials, status } from '@grpc/grpc-js';
import { Log } from './eventstoredb-log.js';
import * as wire from './eventstoredb-wire.js';

type Rpc = 'append' | 'read' | 'subscribe' | 'search' | 'tombstone' | 'scavenge';

/**
 * - `silence`: nothing is done, and nothing is answered.
 * - `denied`: access is denied.
 * - `time-out`: the server's own time-out, with nothing written.
 * - `late-commit`: the same answer, and the append commits 100 ms later.
 * - `lost-reply`: the append commits, and the call fails as if the connection were cut.
 * - `cut-short`: a read fails after its first event.
 */
type Fault = 'silence' | 'denied' | 'time-out' | 'late-commit' | 'lost-reply' | 'cut-short';

const CUT = wire.failure(status.UNAVAILABLE, 'Connection dropped');
const TIME_OUT = wire.failure(status.ABORTED, 'Operation timed out');
const DENIED = wire.failure(status.PERMISSION_DENIED, 'Access Denied', { exception: 'access-denied' });

/**
 * A stand-in for one EventStoreDB node, for the real client to talk to. It is written from the server's documented
 * behaviour, and proves nothing about the server. It runs in the test's own process, so a test must not block its
 * event loop (as `spawnSync` does) while a child process uses it.
 */
export class EventStoreDbDouble {
  port = 0;
  /** Set this to another node, and this one is a follower that has replicated nothing. */
  leader: EventStoreDbDouble | undefined;
  maxAppendBytes = 1024 * 1024;
  /**
   * This many reads will end cleanly inside a stream's newest append, one event short. A real server does so to a read
   * that races the append: its index gains the events before the stream's last revision moves.
   */
  readsEndingInsideAppend = 0;
  /** This many requests for a scavenge will find an earlier one running. */
  busyScavenges = 0;
  appendMessages = 0;
  batchAppends = 0;
  mostCallsAtOnce = 0;
  subscriptions = new Set();
  private calls = 0;
  private faults = { append: [], read: [], subscribe: [], search: [], tombstone: [], scavenge: [] };
  private server;

  /** With a key and its certificate, the node speaks TLS. It checks no password. */
  constructor(
    readonly log = new Log(),
    private readonly tls?: { key: Buffer; cert: Buffer },
  ) {}

  get url() {
    return `esdb://127.0.0.1:${this.port}?tls=false`;
  }

  /** Spoils the next calls of one kind. */
  inject(rpc: Rpc, fault: Fault, times = 1) {
    this.faults[rpc].push(...Array(times).fill(fault));
  }

  /** Starts the node. After `shutDown` it returns on the same port, with its data. */
  async start() {
    if (this.server) return this;
    const server = (this.server = new Server({ 'grpc.max_concurrent_streams': 100 }));
    server.addService(StreamsService, {
      append: (call, reply) => this.append(call, reply),
      read: (call) => this.read(call),
      tombstone: (call, reply) => this.tombstone(call, reply),
      // Offered, as by a real server, so that the client takes it unless it is made not to.
      batchAppend: (call) => {
        this.batchAppends++;
        call.emit('error', wire.failure(status.UNIMPLEMENTED, 'The store must not use BatchAppend'));
      },
    });
    server.addService(ServerFeaturesService, {
      getSupportedMethods: (_, reply) => reply(null, wire.batchAppendOffered()),
    });
    server.addService(OperationsService, { startScavenge: (call, reply) => this.scavenge(call, reply) });
    server.addService(GossipService, {
      read: (_, reply) => reply(null, wire.clusterLedBy((this.leader ?? this).port)),
    });
    const credentials = this.tls
      ? ServerCredentials.createSsl(null, [{ private_key: this.tls.key, cert_chain: this.tls.cert }])
      : ServerCredentials.createInsecure();
    const bind = promisify(server.bindAsync.bind(server));
    this.port = await bind(`127.0.0.1:${this.port}`, credentials);
    return this;
  }

  shutDown() {
    this.server?.forceShutdown();
    this.server = undefined;
  }

  /** Ends every subscription without an error, as a server that is closing does. */
  endSubscriptions() {
    for (const call of this.subscriptions) call.end();
  }

  private append(call, reply) {
    this.count(call);
    const messages = [];
    call.on('data', (message) => {
      this.appendMessages++;
      messages.push(message);
    });
    call.on('end', async () => {
      // Node ends the stream of a call that was cut off too, and only then reports it as cancelled.
      await nextTurn();
      if (call.cancelled || messages.length === 0) return;
      const fault = this.faults.append.shift();
      if (fault === 'silence') return;
      const options = messages.shift().getOptions();
      const events = messages.map((message) => wire.proposedEvent(message.getProposedMessage()));
      const refusal = this.refusal(call, fault) ?? this.invalid(options, events);
      if (refusal) return reply(refusal);

      const stream = wire.streamOf(options);
      if (this.log.deleted.has(stream)) return reply(wire.streamDeleted(stream));
      const named = options.hasNoStream() ? -1 : Number(options.getRevision());
      const expected = options.hasAny() ? this.log.events(stream).length - 1 : named;
      const commit = () => this.log.append(stream, expected, events);
      if (fault === 'late-commit') {
        setTimeout(commit, 100);
        return reply(TIME_OUT);
      }
      const held = commit();
      if (fault === 'lost-reply') return reply(CUT);
      reply(
        null,
        held ? wire.appended(expected + events.length) : wire.conflict(this.log.events(stream).length - 1),
      );
    });
  }

  private tombstone(call, reply) {
    const refusal = this.refusal(call, this.faults.tombstone.shift());
    if (refusal) return reply(refusal);
    const stream = wire.streamOf(call.request.getOptions());
    if (this.log.deleted.has(stream)) return reply(wire.streamDeleted(stream));
    this.log.tombstone(stream);
    reply(null, wire.tombstoned());
  }

  /** Any node takes one, and it ends at once. The server reads the options without checking that there are any. */
  private scavenge(call, reply) {
    if (this.faults.scavenge.shift() === 'denied') return reply(DENIED);
    if (!call.request.hasOptions())
      return reply(wire.failure(status.UNKNOWN, 'Exception was thrown by handler.'));
    const isBusy = this.busyScavenges > 0;
    if (isBusy) this.busyScavenges--;
    else if (!this.leader) this.log.scavenge();
    reply(null, wire.scavengeAnswer(isBusy));
  }

  private search(call, filter) {
    const regex = new RegExp((filter.getEventType() ?? filter.getStreamIdentifier()).getRegex());
    for (const event of this.log.all())
      if (regex.test(filter.hasEventType() ? event.type : event.stream)) call.write(wire.recorded(event));
    call.end();
  }

  private read(call) {
    this.count(call);
    const options = call.request.getOptions();
    const fault =
      this.faults[options.hasSubscription() ? 'subscribe' : options.hasAll() ? 'search' : 'read'].shift();
    if (fault === 'silence') return;
    const refusal = this.refusal(call, fault);
    if (refusal) return call.emit('error', refusal);
    if (options.hasSubscription()) return this.subscribe(call, options);
    if (options.hasAll()) return this.search(call, options.getFilter());

    const stream = wire.streamOf(options.getStream());
    if (this.log.deleted.has(stream)) return call.emit('error', wire.streamDeleted(stream));
    const events = this.leader ? [] : this.log.readable(stream);
    if (events.length === 0) call.write(wire.notFound(stream));
    const from = Math.max(0, Number(options.getStream().getRevision()) - (events[0]?.revision ?? 0));
    const count = fault === 'cut-short' ? 1 : Number(options.getCount());
    const found = options.getStream().hasEnd()
      ? events.slice(-count).reverse()
      : events.slice(from, from + count);
    const last = found.at(-1);
    if (
      this.readsEndingInsideAppend > 0 &&
      found.length > 1 &&
      last === events.at(-1) &&
      last.first < last.revision
    ) {
      this.readsEndingInsideAppend--;
      found.pop();
    }
    for (const event of found) call.write(wire.recorded(event));
    if (fault === 'cut-short') call.emit('error', CUT);
    else call.end();
  }

  private subscribe(call, options) {
    const filter = options.getFilter()?.getStreamIdentifier();
    if (!options.getAll()?.hasEnd() || !filter) {
      return call.emit(
        'error',
        wire.failure(status.UNIMPLEMENTED, 'Only $all from its end, filtered by stream'),
      );
    }
    const wanted = (stream) =>
      filter.getRegex()
        ? new RegExp(filter.getRegex()).test(stream)
        : filter.getPrefixList().some((prefix) => stream.startsWith(prefix));
    const subscriber = (event) => call.writable && wanted(event.stream) && call.write(wire.recorded(event));
    this.log.subscribers.add(subscriber);
    this.subscriptions.add(call);
    call.once('cancelled', () => {
      this.log.subscribers.delete(subscriber);
      this.subscriptions.delete(call);
    });
    call.write(wire.confirmation());
  }

  private refusal(call, fault) {
    if (fault === 'denied') return DENIED;
    if (fault === 'time-out') return TIME_OUT;
    if (!this.leader || call.metadata.get('requires-leader')[0] !== 'true') return undefined;
    return wire.failure(status.NOT_FOUND, 'Leader info available', {
      exception: 'not-leader',
      'leader-endpoint-host': '127.0.0.1',
      'leader-endpoint-port': this.leader.port,
    });
  }

  private invalid(options, events) {
    if (!options.hasNoStream() && !options.hasRevision() && !options.hasAny()) {
      return wire.failure(status.UNIMPLEMENTED, 'Only appends at an expected revision, or at any');
    }
    const size = events.reduce((sum, e) => sum + e.data.length + e.metadata.length + 2 * e.type.length, 0);
    if (size <= this.maxAppendBytes) return undefined;
    return wire.failure(status.INVALID_ARGUMENT, `Maximum Append Size of ${this.maxAppendBytes} Exceeded.`, {
      exception: 'maximum-append-size-exceeded',
      'maximum-append-size': this.maxAppendBytes,
    });
  }

  /** grpc-js reports the end of any call as `cancelled`. */
  private count(call) {
    this.mostCallsAtOnce = Math.max(this.mostCallsAtOnce, ++this.calls);
    call.once('cancelled', () => this.calls--);
  }
}
