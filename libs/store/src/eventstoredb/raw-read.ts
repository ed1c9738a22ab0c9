// Like client.ts, this reaches past the client's public interface.
import { convertToCommandError, type BaseOptions, type EventStoreDBClient } from '@eventstore/db-client';
import { StreamsClient } from '@eventstore/db-client/generated/streams_grpc_pb.js';
import shared from '@eventstore/db-client/generated/shared_pb.js';
import streams, { type ReadReq, type ReadResp } from '@eventstore/db-client/generated/streams_pb.js';
import type { Read } from '../arguments.js';
import type { ReadResult, StoredRecord } from '../event-store.js';
import { LimitedRead } from '../limited-read.js';

/** From `'end'`, a read goes backwards. */
export interface Range extends Omit<Read, 'fromRevision'> {
  readonly fromRevision: number | 'end';
  /** Is given each record's id, with its place in the result. */
  readonly onId?: (id: string, index: number) => void;
}

/**
 * Makes the same call as `readStream`, over the same channel. `readStream` itself parses JSON and so loses the stored
 * bytes, drops the deadline, and ends quietly when cancelled. This resolves only when the server ends the read,
 * or when the read reaches a limit.
 */
export function readRaw(client: EventStoreDBClient, range: Range, options: BaseOptions): Promise<ReadResult> {
  const request = readRequest(range);
  return client['execute'](StreamsClient, 'readStream', (stub) => {
    const read = new LimitedRead(range);
    return new Promise<ReadResult>((resolve, reject) => {
      const call = stub.read(request, ...client['callArguments'](options));
      call
        .on('data', (response: ReadResp) => {
          // A missing stream is a message with no event in it.
          const event = response.getEvent()?.getEvent();
          if (event) range.onId?.(event.getId()?.getString() ?? '', read.result.records.length);
          if (!event || read.add(toRecord(event))) return;
          resolve(read.result);
          // The server stops by itself at the count, but knows nothing of the limit of bytes.
          if (read.result.records.length < range.count) call.cancel();
        })
        .on('error', reject)
        .on('end', () => resolve(read.result));
    }).catch((error: unknown) => Promise.reject(convertToCommandError(error as Error)));
  });
}

/** Which events of `$all` a search looks at: those whose stream's name, or whose type, matches the expression. */
export interface Search {
  readonly by: 'stream' | 'type';
  readonly regex: string;
  readonly onFound: (stream: string, revision: number) => void;
  readonly signal: AbortSignal;
}

/** Reads all of `$all` through the server's filter. */
export function searchAll(client: EventStoreDBClient, search: Search, options: BaseOptions): Promise<void> {
  const { Options } = streams.ReadReq;
  const expression = new Options.FilterOptions.Expression().setRegex(search.regex);
  const filter = new Options.FilterOptions().setCount(new shared.Empty());
  const request = new streams.ReadReq().setOptions(
    createReadOptions(Number.MAX_SAFE_INTEGER)
      .setAll(new Options.AllOptions().setStart(new shared.Empty()))
      .setFilter(
        search.by === 'type' ? filter.setEventType(expression) : filter.setStreamIdentifier(expression),
      ),
  );
  return client['execute'](StreamsClient, 'readAll', (stub) => {
    search.signal.throwIfAborted();
    const call = stub.read(request, ...client['callArguments'](options));
    const cancel = (): void => call.cancel();
    search.signal.addEventListener('abort', cancel);
    return new Promise<void>((resolve, reject) => {
      call
        .on('data', (response: ReadResp) => {
          const event = response.getEvent()?.getEvent();
          const name = event?.getStreamIdentifier()?.getStreamName_asU8();
          if (name) search.onFound(Buffer.from(name).toString(), Number(event?.getStreamRevision()));
        })
        .on('error', reject)
        .on('end', resolve);
    })
      .catch((error: unknown) => Promise.reject(convertToCommandError(error as Error)))
      .finally(() => search.signal.removeEventListener('abort', cancel));
  });
}

function readRequest({ stream, fromRevision, count }: Range): ReadReq {
  const { Options } = streams.ReadReq;
  const options = createReadOptions(count).setNoFilter(new shared.Empty());
  const from = new Options.StreamOptions().setStreamIdentifier(
    new shared.StreamIdentifier().setStreamName(new TextEncoder().encode(stream)),
  );
  if (fromRevision !== 'end') options.setStream(from.setRevision(String(fromRevision)));
  else options.setStream(from.setEnd(new shared.Empty())).setReadDirection(Options.ReadDirection.BACKWARDS);
  return new streams.ReadReq().setOptions(options);
}

function createReadOptions(count: number): ReadReq.Options {
  const { Options } = streams.ReadReq;
  return new Options()
    .setReadDirection(Options.ReadDirection.FORWARDS)
    .setResolveLinks(false)
    .setCount(String(count))
    .setUuidOption(new Options.UUIDOption().setString(new shared.Empty()));
}

function toRecord(event: ReadResp.ReadEvent.RecordedEvent): StoredRecord {
  return {
    revision: Number(event.getStreamRevision()),
    type: event.getMetadataMap().get('type') ?? '',
    data: Buffer.from(event.getData_asU8()).toString(),
    metadata: Buffer.from(event.getCustomMetadata_asU8()).toString(),
  };
}
