import { movesBy } from './moves.js';

const gm = movesBy('gm');
const d20 = { formula: '1d20', faces: [11], sides: [20] };

export const IMPORT_MOVES = [
  gm('party.import', {
    characters: [
      {
        name: 'Wanderer',
        kind: 'pc',
        player: 'cy',
        hitPoints: 12,
        currentHitPoints: 7,
        temporaryHitPoints: 2,
        xp: 300,
        level: 2,
        stats: { dex: 3 },
        resources: { gp: 15, 'Hit dice': { current: 1, max: 2, refills: 'long-rest-half' } },
        fields: { class: 'Ranger' },
        items: [{ name: 'Potion', quantity: 2, truth: 'Poison' }],
      },
      { name: 'Stowaway', kind: 'npc' },
      { name: 'Saboteur', kind: 'npc', hidden: true },
    ],
  }),
  gm('log.import', {
    tool: 'roll20',
    toCome: 1,
    rolls: [
      { message: 'one', ...d20 },
      {
        message: 'two',
        time: 1_600_000_000_000,
        speaker: 'Zoë',
        character: 'zoe',
        label: 'Stealth',
        formula: '2d20kh1 + 1dF/2',
        faces: [4, 17, 1],
        sides: [20, 20, 0],
        dropped: [0],
        total: 17.5,
        secret: true,
      },
    ],
  }),
  gm('log.import', { tool: 'roll20', continues: true, rolls: [{ message: 'three', member: 'ana', ...d20 }] }),
  gm('log.follow', { tool: 'foundry', rolls: [{ message: 'four', character: 'zoe', ...d20 }] }),
];
