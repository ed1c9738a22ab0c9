import { createHmac, randomBytes } from 'node:crypto';
import { citedBy, type Entry, type Reader } from '@ledger/ledger';
import { packageVersion } from '../../version.js';
import type { Format } from './format.js';

const SECRET_PREFIX = 'whsec_';
const SECRET_BYTES = 32;

const USER_AGENT = `campaign-ledger/${packageVersion()}`;

export const newSecret = (): string => SECRET_PREFIX + randomBytes(SECRET_BYTES).toString('base64');

/** A receiver has no key, so it is sent the words that an entry shows by naming earlier events. */
async function listCited(reader: Reader, { events }: Entry) {
  const { viewerFilter } = reader;
  const found = await Promise.all(
    events.filter(viewerFilter.seesEvent).map((event) => citedBy(reader, event)),
  );
  return found.flat().map(({ entry, event }) => viewerFilter.listed(entry, event));
}

/** Standard Webhooks (standardwebhooks.com): a signed JSON message for each entry. */
export const standard: Format = {
  gatherMs: 0,

  async *messages(backlog) {
    for await (const entry of backlog.entries) {
      const { seq, at, hash } = entry;
      const reader = backlog.reader();
      const cited = await listCited(reader, entry);
      const data = reader.viewerFilter.streamed(entry);
      yield {
        // The hash keeps two campaigns' messages apart at a receiver that serves both.
        id: `msg_${backlog.webhook.seq}_${seq}_${hash.slice(0, 24)}`,
        body: { type: 'ledger.entry', timestamp: at, data, ...(cited.length > 0 && { cited }) },
        cursor: { seq },
        completes: seq,
      };
    }
  },

  test: (campaign, webhook, now) => ({
    type: 'ledger.test',
    timestamp: now.toISOString(),
    data: { campaign: campaign.id, webhook: webhook.id },
  }),

  post({ id, body: payload }, { url, secret }, now) {
    const body = JSON.stringify(payload);
    const timestamp = String(Math.floor(now.getTime() / 1000));
    const signature = createHmac('sha256', Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64'))
      .update(`${id}.${timestamp}.${body}`)
      .digest('base64');
    const headers = {
      'user-agent': USER_AGENT,
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    };
    return { url: new URL(url), headers, body };
  },
};
