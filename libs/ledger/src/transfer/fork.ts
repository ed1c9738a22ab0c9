import {
  type Audience,
  campaign,
  disclosed,
  EVERYONE,
  forkCampaign,
  isEventOf,
  refuse,
  TEXT_LIMITS,
} from '@ledger/rulebook';
import { type CreatedCampaign, chooseGm, type NewCampaign } from '../campaigns/campaign-factory.js';
import type { Idempotency } from '../campaigns/keys.js';
import type { Ledger } from '../campaigns/ledger.js';
import { canonical } from '../format/chain.js';
import { readEntries } from '../log/spans.js';
import type { Reader } from '../reading/reader.js';
import { checkBegun } from './export.js';

/** In a fork the GM could close an auction and read its bids, and the table would never know. */
async function checkNothingSealedFromGm(reader: Reader): Promise<void> {
  for await (const entry of reader.entries({ after: 0, upTo: reader.position })) {
    if (!reader.viewerFilter.seesAll(entry) && reader.counts(entry.seq)) {
      const detail = `Entry ${entry.seq} is sealed from the GM. Fork from before it, or once it has been disclosed.`;
      refuse('sealed-from-gm', detail);
    }
  }
}

/**
 * What has been shown in the open, since the fork's position, of the events before it. That stays known. The fork's own
 * entry is public, so it cannot carry what was shown in secret.
 */
async function disclosuresSince(reader: Reader) {
  const { position, viewerFilter } = reader;
  const byAudience = new Map<string, { events: number[]; to: Audience }>();
  for await (const entry of reader.entries({ after: position, upTo: viewerFilter.head.seq })) {
    for (const event of entry.events) {
      if (!isEventOf(disclosed, event) || event.audience !== EVERYONE) continue;
      const { events, to } = event.data;
      const group = byAudience.get(canonical(to)) ?? { events: [], to };
      group.events.push(...events.filter((seq) => seq <= position));
      if (group.events.length > 0) byAudience.set(canonical(to), group);
    }
  }
  return [...byAudience.values()];
}

export interface ForkRequest {
  readonly id?: string | undefined;
  readonly name?: string | undefined;
  /** The position or time that was asked for, which the reader is at. */
  readonly at?: number | string | undefined;
}

async function prepareFork({ factory }: Ledger, reader: Reader, request: ForkRequest): Promise<NewCampaign> {
  const { aggregate, viewerFilter, position, state } = reader;
  checkBegun(reader);
  reader.rulebook.outside.checkHasGames(state);
  if (request.id !== undefined) await factory.checkFree(request.id);
  await checkNothingSealedFromGm(reader);
  const disclosures = await disclosuresSince(reader);
  // An unsealing since the fork's position stays known, as a disclosure does.
  const unsealed = reader.history.unsealings.showsEvent(position);
  const made = { from: campaign.of(viewerFilter.head.state).id, maker: viewerFilter.viewer.id };
  const original = campaign.of(state).name;
  const suffixed = `${original} (fork)`;
  const name = request.name ?? (suffixed.length <= TEXT_LIMITS.name ? suffixed : original);
  return {
    wanted: { id: request.id, name },
    history: readEntries(aggregate.log, { after: 0, upTo: position }),
    command: forkCampaign,
    input: (id) => ({
      id,
      name,
      ...made,
      ...(disclosures.length > 0 && { disclosed: disclosures }),
      ...(unsealed && { unsealed }),
    }),
    sender: ({ state }) => chooseGm(state, viewerFilter.viewer.id),
  };
}

export interface ForkOptions {
  readonly idempotency?: Idempotency | undefined;
  /** Called once the fork is known to be new and allowed, before anything is copied. It may refuse. */
  readonly beforeCopying?: () => void | Promise<void>;
}

/** Starts a new campaign on a copy of this one's history, up to the reader's position. */
export async function forkLedger(
  ledger: Ledger,
  reader: Reader,
  request: ForkRequest,
  { idempotency, beforeCopying }: ForkOptions = {},
): Promise<CreatedCampaign> {
  const { viewer } = reader.viewerFilter;
  reader.rulebook.checkMaySend(forkCampaign, viewer);
  return ledger.factory.createOnce({
    scope: `${reader.aggregate.log.stream}/${viewer.id}`,
    content: request,
    idempotency,
    async prepare() {
      const fork = await prepareFork(ledger, reader, request);
      await beforeCopying?.();
      return fork;
    },
  });
}
