import { LOG_LIMITS } from '../limits.js';
import type { ChatLog } from './chat-log.js';

/** Bounds the memory used, since a log may name a new speaker with every roll. */
const MOST_SPEAKERS_COUNTED = 10_000;

/** Sums up the rolls of a log for its preview. */
export function survey(log: ChatLog) {
  const counts = new Map<string, number>();
  let [secret, from, to] = [0, Infinity, 0];
  for (const rolls of log.inOrder()) {
    for (const { speaker, time, ...roll } of rolls) {
      if (roll.secret) secret++;
      if (time !== undefined) [from, to] = [Math.min(from, time), time];
      if (speaker !== undefined && (counts.has(speaker) || counts.size < MOST_SPEAKERS_COUNTED))
        counts.set(speaker, (counts.get(speaker) ?? 0) + 1);
    }
  }
  const iso = (time: number) => (from === Infinity ? null : new Date(time).toISOString());
  const speakers = [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, LOG_LIMITS.speakersListed)
    .map(([name, rolls]) => ({ name, rolls }));
  const { messages, rolls, skipped, skippedInAll } = log;
  return { messages, rolls, secret, from: iso(from), to: iso(to), speakers, skipped, skippedInAll };
}
