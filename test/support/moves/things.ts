import { handouts } from '../../../libs/table/src/handouts/state.js';
import { inventory } from '../../../libs/table/src/items/state.js';
import { type Chance, type Move, type Moves, PLAYERS } from './moves.js';

const PLAYED_BY = { rogue: 'ana', bard: 'ben', monk: 'cy', fence: 'gm' };
const CAST = Object.keys(PLAYED_BY);
const HOLDERS = [...CAST, 'party', 'party', 'shade'];
const MOST = { items: 12, handouts: 12 };

const gm = (command, input = {}): Move => ({ by: 'gm', command, input });
const someMembers = (chance: Chance) =>
  chance.pick([undefined, [chance.pick(PLAYERS)], PLAYERS.filter((_, place) => place !== chance.int(0, 2))]);
const secrecy = (chance: Chance) => chance.pick([undefined, undefined, true, false]);

/** The first word of a name tells the item that it was made as, whatever it is called later. */
function newItem(count: number, chance: Chance): Move {
  const holder = chance.pick(HOLDERS);
  const item = {
    name: `Thing${count}`,
    holder,
    quantity: chance.pick([1, 1, 9, 40]),
    secret: secrecy(chance),
  };
  return PLAYED_BY[holder] && chance.odds(0.3)
    ? { by: PLAYED_BY[holder], command: 'item.create', input: item }
    : gm('item.create', { ...item, description: 'Old', truth: chance.pick([undefined, 'Cursed']) });
}

function withItems(state, chance: Chance): Move {
  const { items, origins } = inventory.of(state);
  const inPlay = items.values().filter(({ quantity }) => quantity > 0);
  if (inPlay.length < 3 || (inPlay.length < MOST.items && chance.odds(0.1)))
    return newItem(origins.size, chance);
  // Now and then someone reaches for what is gone, or is not theirs.
  const { id: item, name, holder, quantity } = chance.pick(chance.odds(0.9) ? inPlay : items.values());
  const by = chance.odds(0.7) ? (PLAYED_BY[holder] ?? chance.pick(PLAYERS)) : chance.pick(['gm', ...PLAYERS]);
  const own = (command, input = {}) => ({ by, command, input: { item, ...input } });
  const some = chance.pick([undefined, chance.int(1, Math.max(quantity, 1))]);
  if (inPlay.length > MOST.items) return gm('item.destroy', { item });
  if (chance.odds(0.6)) {
    const move = { item, to: chance.pick(HOLDERS), quantity: some };
    return chance.odds(0.15)
      ? gm('item.give', { ...move, unnoticed: true })
      : own('item.give', { ...move, secret: secrecy(chance) });
  }
  return chance.pick([
    own('item.use', { quantity: chance.pick([undefined, 2]) }),
    own('item.use'),
    own('item.destroy'),
    own('item.reveal'),
    own('item.gain', { quantity: 3 }),
    gm('item.miss', { item, to: someMembers(chance) }),
    own('item.amend', { name: `${name.split(' ')[0]} ${chance.pick(['the Red', 'the Blue'])}` }),
    gm('item.amend', { item, truth: chance.pick(['Blessed', null]) }),
    gm('item.identify', { item, to: someMembers(chance) }),
  ]);
}

function withWords(state, chance: Chance): Move {
  const all = handouts.of(state).values();
  const character = chance.pick(CAST);
  const by = PLAYED_BY[character];
  if (all.length === 0 || (all.length < MOST.handouts && chance.odds(0.15)))
    return { by, command: 'handout.create', input: { title: 'A letter', text: 'Come *alone*.' } };
  const { id: handout, author } = chance.pick(all);
  const owner = chance.pick([author, 'gm']);
  const wording = chance.pick([
    { title: 'A warning' },
    { text: 'Flee.' },
    { title: 'A map', text: 'North', note: 'False' },
  ]);
  return chance.pick([
    { by: owner, command: 'handout.show', input: { handout, to: someMembers(chance) } },
    { by: owner, command: 'handout.amend', input: { handout, ...wording } },
    { by, command: 'note.add', input: { text: 'Psst.', character, to: someMembers(chance) } },
    {
      by,
      command: 'custom.record',
      input: {
        type: 'clock.ticked',
        text: 'Tick.',
        data: { filled: [chance.int(1, 6)] },
        character,
        to: someMembers(chance),
      },
    },
    { by, command: 'dice.roll', input: { formula: '1d20', to: someMembers(chance) } },
    {
      by,
      command: 'character.describe',
      input: { character, fields: { looks: chance.pick(['Grim', 'Merry', null]) } },
    },
  ]);
}

function withTheStash(chance: Chance): Move {
  const character = chance.pick(CAST);
  const gold = { resource: 'Gold', amount: chance.int(1, 20) };
  const own = (command, input) => ({ by: PLAYED_BY[character], command, input: { ...gold, ...input } });
  return chance.pick([
    own('character.gain', { character: 'party' }),
    own('character.spend', { character: 'party' }),
    own('character.give', { character, to: 'party' }),
    own('character.give', { character: 'party', to: character }),
    own('stash.split', { characters: ['rogue', 'bard', 'monk'] }),
  ]);
}

/** Whispers, handouts, items and the stash. The Shade stays hidden. */
export const thingsMoves: Moves = {
  setup: [
    ...CAST.flatMap((id) => [
      gm('character.create', { name: id, ...(id === 'fence' ? { kind: 'npc' } : { player: PLAYED_BY[id] }) }),
      gm('character.gain', { character: id, resource: 'Gold', amount: 100 }),
    ]),
    gm('character.create', { name: 'Shade', hidden: true }),
  ],
  next(state, chance) {
    if (chance.odds(0.6)) return withItems(state, chance);
    return chance.odds(0.7) ? withWords(state, chance) : withTheStash(chance);
  },
};
