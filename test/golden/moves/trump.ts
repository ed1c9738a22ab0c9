import { movesBy } from './moves.js';

const gm = movesBy('gm', 'trump.');
const atTable = movesBy('gm');
const bleys = { character: 'bleys' };
const gerard = { character: 'gerard' };
const modifiers = [{ reason: 'a quiet room', value: 1 }];
const heal = (character: string) => atTable('character.heal', { character, amount: 60 });

/** An attack that uses every option, settled at once in the attacker's favour. */
const win = (command: string, input: object) =>
  gm(command, {
    id: `the-${command}`,
    effort: 1,
    focus: 'trump',
    modifiers: [{ reason: 'fury', value: 10 }],
    defense: { willing: false, take10: false, effort: 1, focus: 'physical', penaltyOn: 'trump', modifiers },
    rolled: { attack: [20], defense: [1], effort: [1], 'defense-effort': [1] },
    ...input,
  });

const sheetsAndCards = [
  gm('set-sheet', {
    ...bleys,
    capable: true,
    will: 8,
    defenseOnlyWill: 1,
    intelligence: 16,
    performRanks: 8,
    perform: 15,
    bluff: 4,
    senseMotive: 3,
    scry: 6,
    concentration: 5,
    photographicMemory: true,
  }),
  gm('take-feat', { ...bleys, feat: 'memory' }),
  gm('drop-feat', { ...bleys, feat: 'memory' }),
  gm('grant-card', { id: 'arden', holder: 'bleys', place: 'Arden', kind: 'sketch', days: 3 }),
  gm('grant-card', {
    id: 'rebma',
    holder: 'bleys',
    place: 'Rebma',
    kind: 'sketch',
    rolled: { duration: [2, 3] },
  }),
  gm('set-sketch-life', { ...bleys, card: 'arden', days: 1 }),
  gm('repair', { ...bleys, card: 'arden', take: 10, modifiers, rolled: { duration: [4, 4] } }),
  gm('paint', {
    ...bleys,
    id: 'likeness',
    kind: 'sketch',
    subject: 'gerard',
    fromMemory: true,
    difficulty: 1,
    take: 20,
    modifiers,
  }),
  gm('paint', { ...bleys, place: 'Kolvir', rolled: { check: [18] } }),
  gm('give-card', { ...bleys, card: 'likeness', to: 'deirdre' }),
  gm('destroy-card', { ...bleys, card: 'rebma' }),
  gm('pull-card', { ...bleys }),
  gm('set-aside', { ...gerard, card: 'gerard-bleys', aside: true }),
  gm('memorize', { ...bleys, cards: ['bleys-deirdre'], ready: true }),
  gm('forget', { ...bleys, cards: ['bleys-deirdre'] }),
  gm('set-trap', { ...bleys, card: 'bleys-gerard', effect: 'a flash of cold' }),
  gm('remove-traps', { card: 'bleys-gerard' }),
  gm('set-trap', { ...bleys, card: 'bleys-deirdre', effect: 'a shriek' }),
  gm('scan', { ...bleys, cards: ['bleys-gerard', 'arden'], take: 10, modifiers }),
  gm('scan', { ...bleys, cards: ['bleys-deirdre'], rolled: { check: [2] } }),
];

const talk = { contact: 'talk' };
const peacefulContacts = [
  gm('call', {
    ...bleys,
    id: 'unwanted',
    card: 'bleys-gerard',
    disguiseAs: 'deirdre',
    rolled: { bluff: [19], 'sense-motive': [2] },
  }),
  gm('identify', { ...gerard, contact: 'unwanted' }),
  gm('decline', { ...gerard, contact: 'unwanted' }),
  gm('call', { ...bleys, id: 'talk', card: 'bleys-gerard' }),
  gm('answer', { ...gerard, ...talk }),
  gm('eavesdrop', { character: 'deirdre', card: 'deirdre-bleys', modifiers, rolled: { check: [2] } }),
  gm('eavesdrop', {
    character: 'dworkin',
    card: 'dworkin-bleys',
    modifiers: [{ reason: 'madness', value: 20 }],
    rolled: { check: [19] },
  }),
  gm('say', { ...bleys, ...talk, text: 'Who else knows?' }),
  gm('maintain', { ...bleys, ...talk, mode: 'quiet' }),
  gm('open-gate', { ...bleys, ...talk, modifiers, rolled: { check: [19] } }),
  gm('startle', { ...bleys, damage: 2, modifiers, rolled: { concentration: [19] } }),
  gm('show-gate', { ...bleys, ...talk, guest: 'deirdre' }),
  gm('close-gate', { ...bleys, ...talk }),
  gm('offer-hand', { ...gerard, ...talk, offered: true }),
  gm('pull-through', { ...bleys, ...talk }),
  gm('call', { ...bleys, id: 'ride', card: 'arden' }),
  gm('step-through', { ...bleys, contact: 'ride' }),
  gm('open-contact', { id: 'glance', caller: 'dworkin', subject: 'deirdre', level: 'surface' }),
  gm('amend-contact', { contact: 'glance', conflict: true }),
  gm('amend-contact', { contact: 'glance', conflict: false }),
  gm('hang-up', { character: 'deirdre', contact: 'glance' }),
];

const duel = { contact: 'duel' };
const conflict = [
  win('force-contact', { ...bleys, id: 'duel', card: 'bleys-gerard' }),
  gm('set-focus', { ...gerard, ...duel, focus: 'trump' }),
  win('deepen', { ...bleys, ...duel }),
  win('attack', { ...bleys, ...duel, damage: '1d2' }),
  win('dominate', { ...bleys, ...duel }),
  gm('strike', { ...bleys, ...duel, with: 'a dagger' }),
  win('escape', { ...gerard, ...duel, levels: 1 }),
  win('lower', { ...gerard, ...duel, levels: 1 }),
  gm('amend-contact', { ...duel, level: 'deep', conflict: true, dominator: 'bleys' }),
  gm('release', { ...bleys, ...duel }),
  gm('dominate', { ...bleys, ...duel, id: 'called-off' }),
  gm('cancel-contest', { contest: 'called-off' }),
  gm('end-contact', duel),
  heal('bleys'),
  heal('gerard'),
];

const barriers = [
  gm('raise-barrier', {
    id: 'wall',
    name: 'Wall of Force',
    characters: ['deirdre'],
    places: ['Arden'],
    dc: 15,
    open: true,
  }),
  gm('raise-barrier', { id: 'ward', characters: ['deirdre'], creator: 'dworkin' }),
  gm('aid', {
    ...gerard,
    barrier: 'wall',
    breacher: 'bleys',
    resisting: true,
    modifiers,
    rolled: { check: [5] },
  }),
  gm('breach', {
    ...bleys,
    id: 'through',
    card: 'bleys-deirdre',
    barrier: 'wall',
    disguiseAs: 'gerard',
    effort: 1,
    focus: 'trump',
    modifiers,
    rolled: { attack: [20], defense: [1] },
  }),
  gm('end-contact', { contact: 'through' }),
  gm('drop-barrier', { barrier: 'wall' }),
  gm('drop-barrier', { barrier: 'ward' }),
  atTable('encounter.start', { characters: ['bleys', 'gerard'] }),
  win('jam', { ...bleys, cards: ['bleys-gerard'] }),
  gm('restore-actions', bleys),
  gm('maintain', bleys),
  atTable('encounter.next-round'),
  gm('stop-jamming', { ...bleys, cards: ['bleys-gerard'] }),
  gm('force-contact', { ...gerard, id: 'rebuffed', card: 'gerard-deirdre', rolled: { attack: [1] } }),
  gm('defend', {
    character: 'deirdre',
    contest: 'rebuffed',
    willing: false,
    take10: true,
    effort: 1,
    focus: 'trump',
    penaltyOn: 'physical',
    modifiers,
    rolled: { 'defense-effort': [2] },
  }),
  atTable('encounter.end'),
  gm('end-scene'),
];

const lurker = { character: 'trump-lurker' };
const secrets = [
  atTable('character.create', { id: 'trump-lurker', name: 'The Lurker', kind: 'npc', hidden: true }),
  gm('set-sheet', { ...lurker, capable: true }),
  gm('grant-card', { holder: 'bleys', subject: 'trump-lurker' }),
  gm('raise-barrier', { id: 'mist', places: ['Tir'], characters: ['trump-lurker'], creator: 'trump-lurker' }),
  gm('drop-barrier', { barrier: 'mist' }),
  gm('call', { ...bleys, id: 'faltering', card: 'bleys-gerard' }),
  gm('startle', { ...bleys, damage: 40 }),
  gm('answer', { ...gerard, contact: 'faltering' }),
  gm('open-contact', { id: 'grudge', caller: 'bleys', subject: 'gerard' }),
  win('attack', { ...bleys, contact: 'grudge', damage: '/gmroll 1d2' }),
  gm('end-contact', { contact: 'grudge' }),
];

const falls = [
  gm('raise-barrier', { id: 'fog', places: ['Tir'], dc: 15 }),
  gm('aid', { ...gerard, barrier: 'fog' }),
  gm('open-contact', { id: 'vigil', caller: 'bleys', subject: 'gerard', level: 'total' }),
  gm('maintain', { ...gerard, contact: 'vigil' }),
  atTable('character.add-condition', { ...gerard, condition: 'unconscious' }),
  atTable('character.remove-condition', { ...gerard, condition: 'unconscious' }),
  gm('end-contact', { contact: 'vigil' }),
  gm('drop-barrier', { barrier: 'fog' }),
];

/** Trump's commands with their optional fields, for the characters that its random moves set up. */
export const TRUMP_MOVES = [
  ...sheetsAndCards,
  ...peacefulContacts,
  ...conflict,
  ...barriers,
  ...secrets,
  ...falls,
];
