import { setTimeout as sleep } from 'node:timers/promises';
import type { Entry, ViewerFilter } from '@ledger/ledger';
import { Injectable } from '@nestjs/common';
import type { CampaignContext } from '../auth/campaign-context.js';
import type { EventStream } from './event-stream.js';
import { Messages } from './messages.js';

/** A longer pause in a replay, such as a break for dinner, is cut to this. */
export const LONGEST_PAUSE_MS = 5000;

interface Playback {
  readonly after: number;
  readonly upTo: number;
  readonly speed: number;
  readonly isLeftOut: (entry: Entry) => boolean;
}

const sumSizes = (entries: readonly Entry[]) => entries.reduce((sum, { size = 0 }) => sum + size, 0);

/** The caller's viewer filter, with the rights that they have now. It throws once their key has been revoked. */
async function viewerFilterNow({ campaign, credential }: CampaignContext): Promise<ViewerFilter> {
  return (await campaign.read(credential)).viewerFilter;
}

/**
 * Sends a campaign's entries down a stream, and ends the stream when it can send no more. If the cause is a revoked key
 * or a store that is away, the reader's reconnection gets the status that says so.
 */
@Injectable()
export class EntrySender {
  constructor(private readonly messages: Messages) {}

  /** Sends every entry after a position, and then each new one. */
  async follow({ campaign, credential }: CampaignContext, stream: EventStream, after: number): Promise<void> {
    try {
      for await (const { entries, viewerFilter } of campaign.follow(credential, after, stream.ended)) {
        await this.send(stream, viewerFilter, entries, sumSizes(entries));
        if (entries.at(-1)?.seq === viewerFilter.head.seq) stream.reserve(0);
      }
    } catch {
      // The status has been sent, so the client learns the cause when it reconnects.
    }
    stream.end();
  }

  /** Plays back the entries that are not undone, with the pauses they were made with, and then sends an `end` event. */
  async replay(context: CampaignContext, stream: EventStream, playback: Playback): Promise<void> {
    const { after, upTo, speed, isLeftOut } = playback;
    let previous: number | undefined;
    try {
      for await (const { entries } of context.campaign.follow(context.credential, after, stream.ended)) {
        const readBytes = sumSizes(entries);
        stream.reserve(readBytes);
        for (const entry of entries.filter((one) => one.seq <= upTo && !isLeftOut(one))) {
          const at = Date.parse(entry.at);
          const pause = Math.min((at - (previous ?? at)) / speed, LONGEST_PAUSE_MS);
          previous = at;
          if (pause >= 1) await sleep(pause, undefined, { signal: stream.ended });
          await this.send(stream, await viewerFilterNow(context), [entry], readBytes);
          if (stream.ended.aborted) return;
        }
        if (!entries.some(({ seq }) => seq >= upTo)) continue;
        await stream.send(Buffer.from(`event: end\nid: ${upTo}\ndata: {}\n\n`));
        break;
      }
    } catch {
      // As above.
    }
    stream.end();
  }

  /** `readBytes` is the size of the entries that were read, which stay in memory until the next are. */
  private send(
    stream: EventStream,
    viewerFilter: ViewerFilter,
    entries: readonly Entry[],
    readBytes: number,
  ) {
    const messages = entries.map((entry) => this.messages.for(viewerFilter, entry));
    // One message alone is not copied, so a thousand readers of a new entry share its bytes.
    const bytes = messages.length === 1 && messages[0] ? messages[0] : Buffer.concat(messages);
    stream.reserve(readBytes + bytes.length);
    return stream.send(bytes);
  }
}
