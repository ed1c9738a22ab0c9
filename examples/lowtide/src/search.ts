import {
  activeCharacter,
  awaited,
  change,
  CharacterId,
  characterId,
  charactersOf,
  command,
  controllerOf,
  DrawingInput,
  inOrder,
  isResponsibleFor,
  OptionalField,
  RequiredField,
  ruleChange,
  sheetAudience,
  whole,
  z,
} from 'campaign-ledger/rules';
import { spendBreath } from './breath.js';
import { type Clock, wreckEnded, wreckId, wreckOf, wrecks } from './wrecks.js';

const FREE_DICE = 2;

export const doubleSixes = ruleChange({
  name: 'double-sixes',
  since: 2,
  summary: 'A 6 fills two segments of the haul',
});

const fill = ({ current, max }: Clock, segments: number) => ({
  current: Math.min(current + segments, max),
  max,
});

const isFull = ({ current, max }: Clock) => current === max;

export const wreckSearched = wrecks.event({
  type: 'lowtide.searched',
  summary: 'A search fills the clocks of a wreck',
  shape: z.strictObject({ character: CharacterId, wreck: z.string(), haul: z.int(), tide: z.int() }),
  text: ({ character, haul, tide }, names) =>
    `${names.character(character)} hauls ${haul}, and the tide rises ${tide}`,
  evolve: (all, { wreck, haul, tide }) =>
    change(all, wreck, (before) => ({ haul: fill(before.haul, haul), tide: fill(before.tide, tide) })),
});

class SearchInput extends DrawingInput {
  @RequiredField(characterId, 'Who searches') character!: string;
  @RequiredField(wreckId, 'Which wreck') wreck!: string;
  @OptionalField(whole(0, 3), 'The Breath to spend, for one more die each') breath?: number;
}

export const search = command({
  name: 'lowtide.search',
  summary: 'Search a wreck before the tide comes back',
  input: SearchInput,
  sender: controllerOf('character'),
  decide({ character, wreck, breath = 0 }, context) {
    const wrecker = activeCharacter(context.state, character);
    const { name } = wreckOf(context.state, wreck);
    if (breath > 0) spendBreath(context, wrecker, breath);

    const pool = context.dice('search', `${FREE_DICE + breath}d6`);
    const { faces } = pool.roll({ character, audience: sheetAudience(wrecker) });
    const count = (face: number) => faces.filter((one) => one === face).length;
    const haul = count(5) + count(6) * (context.rules.has(doubleSixes) ? 2 : 1);
    context.emit(wreckSearched, { character, wreck, haul, tide: 1 + count(1) });

    // The state has every event so far. If both clocks fill at once, the wreckers get away with it.
    const clocks = wreckOf(context.state, wreck);
    if (isFull(clocks.haul)) context.emit(wreckEnded, { wreck, name, status: 'salvaged' });
    else if (isFull(clocks.tide)) context.emit(wreckEnded, { wreck, name, status: 'lost' });
  },
});

export const searchesAwaited = awaited((context) =>
  charactersOf(context.state)
    .filter(({ id, kind, retired }) => kind === 'pc' && !retired && isResponsibleFor(context, id))
    .flatMap(({ id: character }) =>
      inOrder(wrecks.of(context.state)).map(({ id: wreck }) => ({
        command: search.name,
        input: { character, wreck },
      })),
    ),
);
