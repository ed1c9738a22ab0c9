import { movesBy } from './moves.js';
import { SHEET_MOVES } from './sheets.js';
import { THING_MOVES } from './things.js';

const gm = movesBy('gm');
const ana = movesBy('ana');
const zoe = { character: 'zoe' };
const byDice = { ...zoe, formula: '1d4+1', rolled: { roll: [3] } };

/** The commands of every campaign, with their optional fields. */
export const TABLE_MOVES = [
  gm('campaign.configure', {
    name: 'Every command',
    rulesets: ['trump', 'donnerjack', 'ethnis'],
    settings: {
      tableDice: 'all',
      trump: {
        oneContact: true,
        gateDc: 18,
        breachForcesContact: false,
        xpOnFailure: true,
        psychicDamage: '1d4',
      },
      donnerjack: { seedValue: 4, tiesGoTo: 'defender', coreWinsTies: true, progeAttributes: 'aion' },
      ethnis: { aceHigh: false, refreshCost: 0, partialActionCard: 'any', ties: 'narrator' },
    },
  }),
  gm('character.create', { name: 'Turncoat', hitPoints: 9 }),
  gm('character.amend', { character: 'turncoat', kind: 'npc' }),
  gm('character.create', {
    id: 'zoe',
    name: 'Zoë',
    kind: 'pc',
    player: 'ben',
    hitPoints: 8,
    xp: 10,
    level: 1,
  }),
  gm('character.amend', {
    ...zoe,
    name: 'Zoë 🦉',
    hitPoints: 30,
    currentHitPoints: 25,
    temporaryHitPoints: 2,
    xp: 1200,
    level: 2,
  }),
  gm('character.assign', { ...zoe, player: 'ana' }),
  ...['damage', 'spend-hit-points', 'heal', 'grant-temporary-hit-points'].flatMap((change) => [
    ana(`character.${change}`, { ...zoe, amount: 2 }),
    ana(`character.${change}`, byDice),
  ]),
  gm('character.award-xp', { ...zoe, amount: 50 }),
  ana('character.spend-xp', { ...zoe, amount: 20 }),
  ana('character.add-condition', { ...zoe, condition: 'prone' }),
  ana('character.remove-condition', { ...zoe, condition: 'prone' }),
  ana('dice.roll', {
    ...zoe,
    formula: '2d20kh1+3',
    label: 'stealth',
    visibility: 'private',
    rolled: { roll: [4, 17] },
  }),
  ana('note.add', { text: 'I pocket the key.', visibility: 'private' }),
  ...SHEET_MOVES,
  ...THING_MOVES,
  gm('campaign.archive', { archived: true }),
  gm('campaign.archive', { archived: false }),
  gm('clock.advance', { days: 1, hours: 2, minutes: 3, seconds: 4 }),
  gm('character.open-sheet', { character: 'ogre', open: true }),
  gm('character.retire', { ...zoe, retired: true }),
];
