import {
  type Audience,
  campaign,
  disclosed,
  forkCampaign,
  isFactOf,
  refuse,
  TEXT_LIMITS,
} from '@ledger/rulebook';
import { type Founded, gmOf, type Ledger } from '../campaigns/ledger.js';
import { canonical } from '../format/chain.js';
import { tags } from '../history/event-index.js';
import { entriesIn } from '../history/pages.js';
import type { Reading } from '../reading/reading.js';
import { checkBegun } from './export.js';

/** In a fork the GM could close an auction and read its bids, and the table would never know. */
async function checkNothingSealedFromGm({ projection, sight, moment, marks }: Reading): Promise<void> {
  for await (const entry of entriesIn(projection.log, { after: 0, upTo: moment.seq })) {
    if (!sight.seesAll(entry) && !marks.reversals.isUndone(entry.seq, moment.seq)) {
      const detail = `Entry ${entry.seq} is sealed from the GM. Fork from before it, or once it has been disclosed.`;
      refuse('sealed-from-gm', detail);
    }
  }
}

/** What the table has been shown, since the fork's position, of the events before it. That stays known. */
async function disclosuresSince({ projection: { log, index }, sight, moment }: Reading) {
  const byAudience = new Map<string, { events: number[]; to: Audience }>();
  for await (const { after, upTo } of index.pagesWith([tags.type(disclosed.type)], {
    after: moment.seq,
    upTo: sight.head.seq,
  })) {
    for (const fact of (await log.between(after, upTo)).flatMap(({ events }) => events)) {
      if (!isFactOf(disclosed, fact)) continue;
      const { events, to } = fact.data;
      const group = byAudience.get(canonical(to)) ?? { events: [], to };
      group.events.push(...events.filter((seq) => seq <= moment.seq));
      if (group.events.length > 0) byAudience.set(canonical(to), group);
    }
  }
  return [...byAudience.values()];
}

export interface ForkRequest {
  readonly id?: string | undefined;
  readonly name?: string | undefined;
}

/** Starts a new campaign on a copy of this one's history, up to the reading's moment. */
export async function forkLedger(ledger: Ledger, reading: Reading, request: ForkRequest): Promise<Founded> {
  const { projection, sight, moment, rulebook } = reading;
  rulebook.checkMaySend(forkCampaign, sight.viewer);
  checkBegun(reading);
  if (request.id !== undefined) await ledger.checkFree(request.id);
  await checkNothingSealedFromGm(reading);
  const disclosures = await disclosuresSince(reading);
  const original = campaign.of(moment.world).name;
  const suffixed = `${original} (fork)`;
  const name = request.name ?? (suffixed.length <= TEXT_LIMITS.name ? suffixed : original);
  return ledger.found({
    wanted: { id: request.id, name },
    history: entriesIn(projection.log, { after: 0, upTo: moment.seq }),
    command: forkCampaign,
    input: (id) => ({ id, name, ...(disclosures.length > 0 && { disclosed: disclosures }) }),
    sender: ({ world }) => gmOf(world, sight.viewer.id),
  });
}
