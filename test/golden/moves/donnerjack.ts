import { movesBy } from './moves.js';

const [gm, ana, ben] = ['gm', 'ana', 'ben'].map((member) => movesBy(member, 'donnerjack.'));
const seaga = { character: 'seaga' };
const skyga = { character: 'skyga' };
const markon = { character: 'markon' };

const possessions = [
  gm('set-sheet', {
    ...seaga,
    attributes: { anima: 30, genius: 10, proge: 40, will: 20 },
    hoard: 40,
    seeds: 2,
    patron: 'earthma',
  }),
  gm('award-points', { ...seaga, amount: 5 }),
  ana('spend-points', { ...seaga, amount: 1 }),
  ana('buy-persona', {
    ...seaga,
    id: 'tides',
    name: 'Tides',
    tier: 'demi',
    url: 'https://example.org/tides',
  }),
  gm('grant-persona', {
    ...skyga,
    id: 'stars',
    name: 'Stars',
    tier: 'lesser',
    url: 'https://example.org/stars',
  }),
  gm('amend-persona', {
    persona: 'stars',
    name: 'The Stars',
    tier: 'greater',
    url: 'https://example.org/sky',
  }),
  gm('transfer-persona', { persona: 'stars', ...seaga }),
  gm('manifest', { ...seaga, id: 'wave', name: 'Wave', personae: ['tides'], force: true }),
  gm('amend-avatar', { avatar: 'wave', name: 'The Wave' }),
  gm('place-persona', { persona: 'stars', status: 'manifest', host: 'wave' }),
  gm('grant-proge', { ...skyga, id: 'hawk', name: 'Hawk', empowerments: ['will'] }),
  gm('amend-proge', { proge: 'hawk', name: 'The Hawk', empowerments: ['will', 'genius'] }),
  gm('grant-favor', { id: 'boon', debtor: 'skyga', creditor: 'seaga', points: 3 }),
  gm('amend-favor', { favor: 'boon', debtor: 'markon', creditor: 'skyga', points: 4 }),
  ben('call-in-favor', { favor: 'boon' }),
  gm('grant-favor', { id: 'slip', debtor: 'skyga', creditor: 'seaga', points: 1 }),
  gm('cancel-favor', { favor: 'slip' }),
  ana('buy-algorithm', {
    ...seaga,
    id: 'surge',
    name: 'Surge',
    steps: [
      { action: 'haque', attribute: 'proge', core: true },
      { action: 'attack', attribute: 'anima' },
      { action: 'defend', attribute: 'will' },
    ],
  }),
];

const conflict = [
  ana('declare', {
    actor: 'wave',
    action: 'algorithm',
    algorithm: 'surge',
    proge: 'Whale',
    target: 'skyga',
    steps: [{ persona: 'tides' }, { target: 'hawk' }, {}],
    intent: 'Drown them',
  }),
  gm('rule-on-core', { actor: 'wave', approved: true, attributes: ['proge'] }),
  ben('declare', { actor: 'skyga', action: 'attack', attribute: 'genius', target: 'wave' }),
  ben('declare', { actor: 'hawk', action: 'defend', attribute: 'will' }),
  ana('declare', { actor: 'seaga', action: 'pass' }),
  ana('cancel-declaration', { actor: 'seaga' }),
  gm('declare', { actor: 'earthma', action: 'attack', attribute: 'will', target: 'hawk' }),
  gm('resolve-tick', {
    modifiers: [{ actor: 'skyga', attribute: 'genius', reason: 'a hostile site', value: -1 }],
    overrides: [{ actor: 'earthma', target: 'hawk', succeeds: false, reason: 'out of reach' }],
  }),
  gm('cancel-defend', { actor: 'hawk' }),
  gm('cancel-attack', (state) => ({ attack: state['donnerjack.conflict'].held[0].id })),
  gm('stop-algorithm', { actor: 'wave' }),
  ana('declare', { actor: 'wave', action: 'attack', attribute: 'anima', persona: 'stars', target: 'hawk' }),
  gm('rule-on-core', { actor: 'wave', attribute: 'will' }),
  gm('resolve-tick'),
  ben('declare', { actor: 'skyga', action: 'defend', attribute: 'proge' }),
  ana('declare', { actor: 'seaga', action: 'attack', attribute: 'proge', target: 'skyga' }),
  gm('resolve-tick'),
  ana('declare', { actor: 'seaga', action: 'haque', attribute: 'will' }),
  gm('declare', { actor: 'earthma', action: 'disrupt', attribute: 'will', target: 'seaga' }),
  gm('resolve-tick'),
  gm('end-conflict'),
  gm('remove-algorithm', { algorithm: 'surge', refund: true }),
  gm('dismiss-proge', { proge: 'hawk', force: true }),
  gm('withdraw', { avatar: 'wave', force: true }),
];

const auctions = [
  ana('manifest', { ...seaga, id: 'foam', personae: ['stars'] }),
  gm('destroy', { target: 'foam' }),
  gm('open-auction', { id: 'false-start', persona: 'stars', bidders: ['seaga'] }),
  gm('cancel-auction', { auction: 'false-start' }),
  gm('open-auction', { id: 'sale', persona: 'stars', bidders: ['seaga'] }),
  gm('set-bidders', { auction: 'sale', bidders: ['seaga', 'skyga'] }),
  ben('bid', { auction: 'sale', ...skyga, amount: 30, seedsFirst: true }),
  gm('close-auction', { auction: 'sale' }),
  gm('name-creditor', { auction: 'sale', creditor: 'markon' }),
];

const death = [
  gm('move', { ...markon, place: 'deep-fields', site: 'The Dark Palace', invited: true }),
  gm('mark-trespass', { ...markon, trespassed: true }),
  gm('mark-moire', { ...markon, marked: true }),
  gm('claim', markon),
  gm('revive', markon),
];

/** Donnerjack's commands with their optional fields, for the gods that its random moves set up. */
export const DONNERJACK_MOVES = [...possessions, ...conflict, ...auctions, ...death];
