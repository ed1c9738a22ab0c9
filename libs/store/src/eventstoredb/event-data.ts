import type { EventData, JSONType } from '@eventstore/db-client';
import type { NewRecord } from '../event-store.js';

/**
 * A record goes as a JSON event, which the server's tools can show, whenever the client's own serialising gives back
 * the same text. Any other goes as bytes.
 */
export function toEventData({ id, type, data, metadata }: NewRecord): EventData {
  const common = { id, type, metadata: encode(metadata) };
  const json = losslessJson(data);
  return json === undefined
    ? { ...common, contentType: 'application/octet-stream', data: encode(data) }
    : { ...common, contentType: 'application/json', data: json };
}

function losslessJson(text: string): JSONType | undefined {
  try {
    const value = JSON.parse(text) as JSONType;
    return JSON.stringify(value) === text ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Exactly a Uint8Array: the client would serialise a Buffer as JSON. */
function encode(text: string): Uint8Array {
  return new Uint8Array(Buffer.from(text));
}
