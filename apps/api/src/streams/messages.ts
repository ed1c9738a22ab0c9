import type { Entry, ViewerFilter } from '@ledger/ledger';
import { entryRedactedBy } from '@ledger/witness';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

/** Only entries this near the head are kept, since only those are sent to many readers at about the same time. */
const SHARED_SPAN = 1024;
const SHARED_BYTES = 8 * 1024 * 1024;

/** Makes an entry into a stream's message. Readers who see the same of it share one copy. */
@Injectable()
export class Messages {
  private readonly shared = new LRUCache<string, Buffer>({
    max: 4 * SHARED_SPAN,
    maxSize: SHARED_BYTES,
    sizeCalculation: ({ length }) => length,
  });

  for(viewerFilter: ViewerFilter, entry: Entry): Buffer {
    const { head } = viewerFilter;
    // No message of an older head is sent again, but one may hold the words.
    if (entryRedactedBy(entry) !== undefined) this.shared.clear();
    const serialise = () =>
      Buffer.from(`id: ${entry.seq}\ndata: ${JSON.stringify(viewerFilter.streamed(entry))}\n\n`);
    if (head.seq - entry.seq > SHARED_SPAN) return serialise();
    const key = `${head.hash} ${entry.seq} ${viewerFilter.streamedKey(entry)}`;
    const message = this.shared.get(key) ?? serialise();
    this.shared.set(key, message);
    return message;
  }
}
