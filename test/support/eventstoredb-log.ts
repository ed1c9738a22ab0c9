import { randomUUID } from 'node:crypto';

/** The double's data: EventStoreDB's rules for an append at an expected revision, in memory. Nodes may share one. */
export class Log {
  streams = new Map();
  deleted = new Set();
  subscribers = new Set();
  position = 0;

  events(stream) {
    return this.streams.get(stream) ?? [];
  }

  /** What a read of the stream finds: nothing before the `$tb` in its metadata. */
  readable(stream) {
    const metadata = this.events(`$$${stream}`).at(-1);
    return this.events(stream).slice(metadata ? JSON.parse(Buffer.from(metadata.data).toString()).$tb : 0);
  }

  /** `$all`, which holds removed events too, as it does until a scavenge. */
  all() {
    return [...this.streams.values()].flat().sort((a, b) => a.position - b.position);
  }

  /** Blanks the removed events. They keep their places, since the revisions here are indexes. */
  scavenge() {
    for (const [stream, events] of this.streams) {
      const kept = new Set(this.deleted.has(stream) ? [] : this.readable(stream));
      for (const event of events)
        if (!kept.has(event)) Object.assign(event, { data: new Uint8Array(), metadata: new Uint8Array() });
    }
  }

  /** All that a server's files would hold. */
  text() {
    return this.all()
      .map(({ data, metadata }) => Buffer.concat([data, metadata]).toString())
      .join('\n');
  }

  tombstone(stream) {
    const none = new Uint8Array();
    const event = { id: randomUUID(), type: '$streamDeleted', contentType: 'application/octet-stream' };
    this.append(stream, this.events(stream).length - 1, [{ ...event, data: none, metadata: none }]);
    this.deleted.add(stream);
  }

  /** False for a conflict. Only ids are compared, never payloads. */
  append(stream, expected, proposed) {
    const events = this.events(stream);
    if (expected !== events.length - 1) {
      return proposed.every(({ id }, index) => events[expected + 1 + index]?.id === id);
    }
    this.streams.set(stream, events);
    for (const event of proposed) {
      events.push({
        ...event,
        stream,
        revision: events.length,
        position: ++this.position,
        first: expected + 1,
      });
      for (const subscriber of this.subscribers) subscriber(events.at(-1));
    }
    return true;
  }
}
