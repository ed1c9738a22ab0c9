import { refuse, Refusal } from '@ledger/rulebook';
import { appendSize, type EventStore, type NewRecord } from '@ledger/store';
import { Lock } from '../concurrency/lock.js';
import { sha256 } from '../format/chain.js';
import { append, retryOnConflict } from '../log/append.js';
import { recordsFrom } from '../log/streams.js';
import { type CreationRequest, type Deletion, type Listing, toRecord } from './catalogue-records.js';
import { CatalogueState } from './catalogue-state.js';

const STREAM = 'catalogue';
const COPY_BYTES = 64 * 1024;

export function idTaken(id: string): never {
  refuse('id-taken', `The campaign id "${id}" is taken. Choose another, or leave it out.`);
}

export function sweptUp(): Refusal {
  const detail = 'Making this campaign stalled for so long that it was given up. Send the request again.';
  return new Refusal('unavailable', 'busy', detail, { retryAfter: 1 });
}

/**
 * Which stream each campaign has. A campaign is listed last, so a half-made one is invisible and leaves its id free.
 * It is marked as deleted first, so any server can finish erasing it.
 */
export class Catalogue {
  /** As of the last refresh. */
  readonly known: CatalogueState;
  private readonly lock = new Lock();

  /** `onDeleted` is called as soon as this server learns that any server has deleted a campaign. */
  constructor(
    private readonly store: EventStore,
    onDeleted: (listing: Listing) => void = () => undefined,
  ) {
    this.known = new CatalogueState(onDeleted);
  }

  async find(id: string): Promise<Listing | undefined> {
    if (!this.known.findListing(id)) await this.refresh();
    return this.known.findListing(id);
  }

  refresh(): Promise<void> {
    return this.lock.run(() => this.catchUp());
  }

  /** Lists a campaign, unless another server has meanwhile listed one for the same Idempotency-Key. */
  async add(listing: Listing, request?: CreationRequest): Promise<void> {
    await this.write(() => {
      if (request && this.known.madeBy(request.idempotency)) return [];
      if (this.known.isTaken(listing.id)) idTaken(listing.id);
      if (this.known.findLatest(listing.stream)) throw sweptUp();
      return [toRecord({ type: 'campaign.listed', data: listing, request })];
    });
  }

  /** Says whether there was such a campaign. `original` is the id that it was forked from. */
  markDeleted(id: string, original?: string): Promise<boolean> {
    return this.write(() => {
      const listing = this.known.findListing(id);
      if (!listing) return [];
      const data = { stream: listing.stream, idHash: sha256(id), originalHash: original && sha256(original) };
      return [toRecord({ type: 'campaign.deleted', data, position: this.known.positionOf(id) })];
    });
  }

  /** Marks a half-made campaign's stream as deleted, unless it has been listed after all. Then it never will be. */
  async abandon(stream: string): Promise<void> {
    await this.write(() =>
      this.known.findLatest(stream) ? [] : [toRecord({ type: 'campaign.deleted', data: { stream } })],
    );
  }

  /** Marks as deleted what another copy of the store has deleted, unless it is so already. */
  async adoptDeletion(data: Deletion): Promise<void> {
    await this.write(() => {
      const latest = this.known.findLatest(data.stream);
      if (latest && latest.type !== 'campaign.listed') return [];
      return [toRecord({ type: 'campaign.deleted', data, position: latest?.position })];
    });
  }

  async markErased(stream: string): Promise<void> {
    await this.write(() => {
      const latest = this.known.findLatest(stream);
      return latest?.type === 'campaign.deleted' ? [toRecord({ ...latest, type: 'campaign.erased' })] : [];
    });
  }

  /**
   * Removes the listings of deleted campaigns. A stream can be cut only at its start, so the other records before them
   * are first appended again. A reader who meets a record twice learns nothing new, so this can stop at any point.
   */
  async compact(): Promise<void> {
    const before = this.known.cleanFrom;
    const nextCopies = () => {
      const records = [];
      let bytes = 0;
      for (const record of this.known.copiesBefore(before)) {
        records.push(record);
        if ((bytes += appendSize([record])) >= COPY_BYTES) break;
      }
      return records;
    };
    for (let copied = true; copied;) copied = await this.write(nextCopies);
    await this.store.truncate(STREAM, before);
  }

  /** Appends what `decide` gives for the newest state, and says whether that was anything. */
  private async write(decide: () => NewRecord[]): Promise<boolean> {
    let records: NewRecord[] = [];
    await this.lock.run(() =>
      retryOnConflict(async () => {
        await this.catchUp();
        if (this.known.outdated) throw this.known.outdated;
        records = decide();
        if (records.length === 0) return true;
        if (!(await append(this.store, STREAM, this.known.next, records))) return false;
        for (const { type, data, metadata } of records)
          this.known.apply({ revision: this.known.next, type, data, metadata });
        return true;
      }),
    );
    return records.length > 0;
  }

  private async catchUp(): Promise<void> {
    for await (const records of recordsFrom(this.store, STREAM, this.known.next))
      for (const record of records) this.known.apply(record);
  }
}
