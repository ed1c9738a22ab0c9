import { useEffect, useState } from 'preact/hooks';
import { isSecret } from '../feed/audience.js';
import { type ReadableEvent, sendingOf, type Table, visibleEvents } from '../ledger/index.js';

const isPrivateWord = (event: ReadableEvent) =>
  isSecret(event) &&
  /^(note\.added|trump\.(heard|overheard)|handout\.shown|item\.(identified|missed))$/.test(event.type);

/** How many private words from others have come since the feed was last in front. */
export function useUnread({ feed, head, you }: Table, isFeedInFront: boolean): number {
  const [readTo, setReadTo] = useState(head);
  useEffect(() => {
    if (isFeedInFront) setReadTo(head);
  }, [isFeedInFront, head]);
  if (isFeedInFront) return 0;
  return feed.entries.filter(
    (entry) =>
      entry.seq > readTo && sendingOf(entry)?.by !== you.id && visibleEvents(entry).some(isPrivateWord),
  ).length;
}
