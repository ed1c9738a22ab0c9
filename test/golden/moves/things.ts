import { movesBy } from './moves.js';

const gm = movesBy('gm');
const ana = movesBy('ana');
const zoe = { character: 'zoe' };
const gold = { resource: 'Crowns', amount: 6 };

/** Whispers, custom events, handouts, items and the stash, played with Zoë of the table's moves. */
export const THING_MOVES = [
  ana('note.add', { ...zoe, text: 'Not a word.', to: ['ben'] }),
  ana('custom.record', {
    ...zoe,
    type: 'clock.ticked',
    text: 'The guards stir.',
    data: { of: 6, filled: [1, 2.5, null], é: '\0' },
    to: ['ben'],
  }),
  gm('custom.record', { type: 'dice.rolled', text: 'Not one of ours.', visibility: 'public' }),
  ana('dice.roll', { formula: '1d20', to: ['ben', 'cy'] }),
  ana('character.describe', { ...zoe, fields: { Class: 'Bard', looks: null } }),
  gm('handout.create', { id: 'letter', title: 'A letter', text: 'Come *alone*.' }),
  gm('handout.show', { handout: 'letter', to: ['ana'] }),
  gm('handout.amend', { handout: 'letter', title: 'A summons', text: 'Come **now**.' }),
  ana('handout.create', { id: 'diary', title: 'My diary', text: 'Rain.' }),
  ana('handout.show', { handout: 'diary' }),
  gm('item.create', { id: 'ring', name: 'Ring', holder: 'party', description: 'Plain', truth: 'Cursed' }),
  gm('item.create', { name: 'Arrows', holder: 'party', quantity: 20 }),
  ana('item.create', { id: 'pick', name: 'Lockpick', holder: 'zoe', secret: true }),
  ana('item.give', { item: 'arrows', to: 'zoe', quantity: 5 }),
  ana('item.give', { item: 'ring', to: 'zoe', secret: true }),
  gm('item.give', { item: 'ring', to: 'ogre', unnoticed: true }),
  ana('item.use', { item: 'arrows', quantity: 2 }),
  gm('item.amend', { item: 'ring', name: 'Black ring', description: null, truth: 'Twice cursed' }),
  gm('item.identify', { item: 'ring', to: ['ana'] }),
  gm('item.miss', { item: 'ring', holder: 'zoe', to: ['ana'] }),
  gm('item.gain', { item: 'arrows', quantity: 2 }),
  gm('item.reveal', { item: 'ring' }),
  ana('item.destroy', { item: 'pick' }),
  gm('character.gain', { character: 'party', ...gold, amount: 30 }),
  ana('stash.split', { ...gold, characters: ['zoe', 'fighter'] }),
  ana('character.give', { ...zoe, to: 'party', ...gold, amount: 1 }),
  ana('character.spend', { character: 'party', ...gold }),
];
