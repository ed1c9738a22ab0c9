import type { Move } from '@test/moves/moves';

const gm = (command: string, input: object = {}): Move => ({ by: 'gm', command, input });

/** What the rule sets' random moves seldom or never do, played straight after their setups. */
export const RARE_MOVES: Move[] = [
  gm('campaign.configure', { name: 'Golden', settings: { tableDice: 'all' } }),
  gm('character.create', { name: 'Zoë', hitPoints: 8 }),
  gm('character.amend', { character: 'zoe', name: 'Zoë 🦉' }),
  gm('character.assign', { character: 'zoe', player: 'cy' }),
  gm('character.retire', { character: 'zoe' }),

  gm('trump.take-feat', { character: 'bleys', feat: 'memory' }),
  gm('trump.drop-feat', { character: 'bleys', feat: 'memory' }),
  gm('trump.set-trap', { card: 'bleys-gerard', effect: 'a flash of cold' }),
  gm('trump.remove-traps', { card: 'bleys-gerard' }),
  gm('trump.start-encounter'),
  gm('trump.jam', { character: 'bleys', id: 'hush', cards: ['bleys-gerard'], rolled: { attack: [20] } }),
  gm('trump.defend', { character: 'gerard', contest: 'hush', rolled: { defense: [1] } }),
  gm('trump.restore-actions', { character: 'bleys' }),
  gm('trump.maintain', { character: 'bleys' }),
  gm('trump.end-encounter'),

  gm('ethnis.start-trial', { belligerents: ['mara'] }),
  gm('ethnis.ante', { character: 'mara', count: 1 }),
  gm('ethnis.end-turn', { character: 'mara' }),
  gm('ethnis.upkeep', { battlefield: 'The lights fail' }),
];
