import { randomUUID } from 'node:crypto';
import type { NewRecord, StoredRecord } from '@ledger/store';
import { sha256 } from '../format/chain.js';
import { FORMAT } from '../format/entry.js';
import { ServerOutdated } from '../format/errors.js';
import type { Fingerprint } from '../aggregate/idempotency.js';
import {
  type CatalogueEvent,
  type CreationRequest,
  type Listing,
  readRecord,
  toRecord,
} from './catalogue-records.js';

/** What the catalogue last said about one stream, and at which revision. */
type Latest = CatalogueEvent & { readonly position: number; readonly revision: number };

/** The catalogue's records, folded. */
export class CatalogueState {
  /** The revision of the next record. */
  next = 0;
  outdated: ServerOutdated | undefined;
  /** No record from this revision on names a deleted campaign. */
  cleanFrom = 0;

  private readonly byStream = new Map<string, Latest>();
  private readonly byId = new Map<string, Listing>();
  private readonly byIdempotencyKey = new Map<string, Listing & CreationRequest>();
  private readonly deletedPositions = new Map<string, number>();
  /** A damaged listing hides its own campaign and no other. It is kept, so that it can still be repaired. */
  private readonly damaged = new Map<string, StoredRecord>();

  constructor(private readonly onDeleted: (listing: Listing) => void) {}

  get isWhole(): boolean {
    return this.damaged.size === 0 && !this.outdated;
  }

  /** How many campaigns have been listed, deleted ones included. */
  get size(): number {
    return this.byId.size + this.deletedPositions.size;
  }

  findListing(id: string): Listing | undefined {
    return this.byId.get(id);
  }

  isTaken(id: string): boolean {
    return this.positionOf(id) !== undefined;
  }

  /** A deleted campaign keeps its position, so that a list can be read on from it. */
  positionOf(id: string): number | undefined {
    const listing = this.byId.get(id);
    return listing ? this.findLatest(listing.stream)?.position : this.deletedPositions.get(sha256(id));
  }

  /** Whether a campaign has been deleted, and is not yet erased. */
  isBeingErased(id: string): boolean {
    const hash = sha256(id);
    return [...this.byStream.values()].some(
      ({ type, data }) => type === 'campaign.deleted' && data.idHash === hash,
    );
  }

  findLatest(stream: string): Latest | undefined {
    return this.byStream.get(stream);
  }

  /** The campaign that a request with this Idempotency-Key made. */
  madeBy({ key }: Pick<Fingerprint, 'key'>): (Listing & CreationRequest) | undefined {
    return this.byIdempotencyKey.get(key);
  }

  /** Oldest first. */
  listings(afterPosition = -1): Listing[] {
    const positionOf = ({ stream }: Listing) => this.findLatest(stream)?.position ?? 0;
    return [...this.byId.values()]
      .filter((listing) => positionOf(listing) > afterPosition)
      .sort((a, b) => positionOf(a) - positionOf(b));
  }

  streamsThatAre(...types: CatalogueEvent['type'][]): string[] {
    return [...this.byStream].filter(([, { type }]) => types.includes(type)).map(([stream]) => stream);
  }

  /** Copies of the records before a revision that still count. */
  *copiesBefore(before: number): Generator<NewRecord> {
    for (const latest of this.byStream.values()) if (latest.revision < before) yield toRecord(latest);
    for (const { revision, ...record } of this.damaged.values())
      if (revision < before) yield { ...record, id: randomUUID() };
  }

  apply(record: StoredRecord): void {
    const { revision } = record;
    const { format, event } = readRecord(record);
    this.next = revision + 1;
    if (format > FORMAT) this.outdated = new ServerOutdated(`the list of campaigns in format ${format}`);
    if (!event) {
      this.damaged.set(`${record.data} ${record.metadata}`, record);
      return;
    }
    const before = this.findLatest(event.data.stream);
    const position = event.position ?? revision;
    this.byStream.set(event.data.stream, { ...event, position, revision });
    if (event.type === 'campaign.listed') {
      const { data, request } = event;
      this.byId.set(data.id, data);
      if (request) this.byIdempotencyKey.set(request.idempotency.key, { ...data, ...request });
      return;
    }
    if (event.data.idHash !== undefined) this.deletedPositions.set(event.data.idHash, position);
    if (before?.type !== 'campaign.listed') return;
    this.cleanFrom = Math.max(this.cleanFrom, before.revision + 1);
    this.byId.delete(before.data.id);
    if (before.request) this.byIdempotencyKey.delete(before.request.idempotency.key);
    this.onDeleted(before.data);
  }
}
