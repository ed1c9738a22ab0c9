import { hashSeed } from '@ledger/dice';
import { drawnByServer, isDraw, seedFor } from '../format/draws.js';
import { CAMPAIGN_CREATED, firstSeqOf, reseeds, listVisibleEvents } from '../format/entry.js';
import { EVERYONE, type ExportedEntry, isRecord, type OpenEvent, type SeedPair } from '../format/shapes.js';
import { drawHolds } from './draw-holds.js';
import { Unsound } from './unsound.js';

export interface DrawCounts {
  /** Draws that were recomputed from their committed seeds. */
  checked: number;
  /** Draws that are visible while their seed is not. */
  unchecked: number;
  /** From real dice or cards, and checked only for range. */
  entered: number;
}

function loaded(detail: string): never {
  throw new Unsound('dice', detail);
}

/** Checks that an entry's seeds were committed to before their use, and that every visible draw follows from its seed. */
export function checkDice(
  committed: SeedPair,
  entry: ExportedEntry,
): { draws: DrawCounts; reseeded: boolean } {
  const visible = listVisibleEvents(entry);
  if (visible.some((event) => isDraw(event) && !isRecord(event.data)))
    loaded('One of its draws is malformed.');
  const first = visible[0]?.seq === firstSeqOf(entry) ? visible[0].type : undefined;
  if ((first === CAMPAIGN_CREATED) !== (firstSeqOf(entry) === 1))
    loaded('A ledger begins once, at its start.');
  if (reseeds(first)) checkReseeding(entry);
  else checkSeeds(committed, entry, visible);
  return { draws: checkDraws(entry, visible), reseeded: reseeds(first) && firstSeqOf(entry) > 1 };
}

function checkReseeding({ seeds, commitments, events }: ExportedEntry): void {
  if (events.some((event) => 'sealed' in event || event.audience !== EVERYONE || isDraw(event)))
    loaded('It starts the seeds afresh, so it can neither draw nor keep a secret.');
  if (!commitments.open || !commitments.hidden || seeds.open || seeds.hidden) {
    loaded('It must commit to two fresh seeds and reveal none.');
  }
}

function checkSeeds(
  committed: SeedPair,
  { events, seeds, commitments }: ExportedEntry,
  visible: readonly OpenEvent[],
): void {
  const whole = visible.length === events.length;
  const retired = {
    open: visible.some((event) => event.audience === EVERYONE && drawnByServer(event)),
    hidden: !whole || visible.some((event) => event.audience !== EVERYONE),
  };
  for (const kind of ['open', 'hidden'] as const) {
    const seed = seeds[kind];
    const due = retired[kind] && (kind === 'open' || whole);
    if (retired[kind] !== (commitments[kind] !== undefined)) {
      loaded(`It must ${retired[kind] ? '' : 'not '}commit to a new ${kind} seed.`);
    }
    if (due !== (seed !== undefined)) loaded(`It must ${due ? '' : 'not '}reveal the ${kind} seed.`);
    if (seed !== undefined && hashSeed(seed) !== committed[kind]) {
      loaded(`Its ${kind} seed is not the one that was committed to.`);
    }
  }
}

function checkDraws({ command, seeds }: ExportedEntry, visible: readonly OpenEvent[]): DrawCounts {
  const made = { open: 0, hidden: 0 };
  const draws = { checked: 0, unchecked: 0, entered: 0 };
  for (const event of visible.filter(isDraw)) {
    const { draw, source } = event.data;
    const kind = seedFor(event.audience);
    const seed = draw ? seeds[kind] : undefined;
    if ((source === 'server') !== (draw !== undefined) || !drawHolds(event, seed)) {
      loaded(
        `Event ${event.seq} is not what ${seed === undefined ? 'its faces give' : 'its committed seed gives'}.`,
      );
    }
    if (draw && seed !== undefined) {
      const askedFor = 'sealed' in command || command.input.entropy === draw.entropy;
      if (draw.index !== made[kind]++ || !askedFor)
        loaded(`Event ${event.seq} was drawn with the wrong index or entropy.`);
    }
    draws[!draw ? 'entered' : seed === undefined ? 'unchecked' : 'checked']++;
  }
  return draws;
}
