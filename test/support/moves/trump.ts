import { fightRound, findCharacter } from '@ledger/table';
import { standingBarriers } from '../../../libs/trump/src/barriers/state.js';
import { cardsHeldBy, memoriesOf } from '../../../libs/trump/src/cards/state.js';
import { openContests } from '../../../libs/trump/src/conflict/state.js';
import { allContacts, allLostCalls, contactsOf, otherParty } from '../../../libs/trump/src/contacts/state.js';
import { FEAT_IDS } from '../../../libs/trump/src/sheets/feats.js';
import type { Chance, Move, Moves } from './moves.js';

const PLAYED_BY = { bleys: 'ana', deirdre: 'ben', gerard: 'cy', dworkin: 'gm' };
const FAMILY = Object.keys(PLAYED_BY);
const LURKER = 'lurker';
const DEALT = FAMILY.length;

const gm = (command: string, input: object = {}): Move => ({ by: 'gm', command, input });
const rule = (command: string, input: object = {}) => gm(`trump.${command}`, input);
const act = (character: string, command: string, input: object = {}): Move => ({
  by: PLAYED_BY[character],
  command: `trump.${command}`,
  input: { character, ...input },
});
const othersThan = (character: string) => FAMILY.filter((other) => other !== character);
const effortOf = (chance: Chance) => chance.pick([0, 0, 0, 1, 2]);

function defence({ id: contest, defender, action }, chance: Chance): Move {
  if (chance.odds(0.05)) return rule('cancel-contest', { contest });
  if (chance.odds(0.2)) return act(defender, 'defend', { contest, willing: true });
  const take10 = action === 'force-contact' && chance.odds(0.3);
  return act(defender, 'defend', {
    contest,
    take10,
    effort: effortOf(chance),
    focus: chance.pick(['trump', 'physical']),
  });
}

function inContact(open, chance: Chance): Move {
  const contact = open.id;
  if (open.subject === null)
    return act(open.caller, chance.pick(['step-through', 'hang-up', 'maintain']), { contact });
  if (open.level === 'ringing') {
    if (chance.odds(0.15)) return act(open.caller, chance.pick(['hang-up', 'maintain']), { contact });
    return act(open.subject, chance.pick(['answer', 'answer', 'answer', 'identify', 'decline']), { contact });
  }
  const one = chance.pick([open.caller, open.subject]);
  const fight = { contact, effort: effortOf(chance) };
  if (open.dominator !== null) {
    if (open.dominator !== one) return act(one, 'escape', { ...fight, levels: chance.int(1, 2) });
    return chance.pick([
      act(one, 'release', { contact }),
      act(one, 'pull-through', { contact }),
      act(one, 'strike', { contact, with: 'a dagger' }),
    ]);
  }
  const always = [
    act(one, 'deepen', fight),
    act(one, 'dominate', fight),
    act(one, 'lower', { ...fight, levels: chance.int(1, 3) }),
    rule('attack', {
      character: one,
      contact,
      damage: chance.pick(['2d6', '/gmroll 2d6']),
      defense: chance.pick([undefined, {}]),
    }),
    gm('character.damage', { character: one, formula: '1d6' }),
    rule('amend-contact', {
      contact,
      level: chance.pick(['surface', 'deep', 'total']),
      conflict: chance.odds(0.3),
    }),
    rule('end-contact', { contact }),
  ];
  if (open.conflict)
    return chance.pick([
      ...always,
      act(one, chance.pick(['set-focus', 'maintain']), {
        contact,
        focus: chance.pick(['trump', 'physical']),
      }),
    ]);
  return chance.pick([
    ...always,
    act(one, 'maintain', { contact, mode: chance.pick(['normal', 'quiet', 'latent']) }),
    act(one, open.gate ? 'close-gate' : 'open-gate', { contact }),
    act(one, open.handsOffered.includes(otherParty(open, one)) ? 'step-through' : 'offer-hand', { contact }),
    act(one, 'hang-up', { contact }),
    rule('startle', { character: open.caller }),
    act(one, 'say', { contact, text: 'Who else knows?' }),
    ...(open.gate ? [act(one, 'show-gate', { contact, guest: chance.pick(othersThan(one)) })] : []),
    ...open.guests.map(({ character }) => act(character, 'step-through', { contact })),
  ]);
}

function withCards(state, character: string, chance: Chance): Move {
  const other = chance.pick(othersThan(character));
  const card = `${character}-${other}`;
  const spare = cardsHeldBy(state, character).filter(({ id }) => !id.startsWith(`${character}-`));
  if (spare.length > 0 && (spare.length > 2 || chance.odds(0.5))) {
    const { id, kind, subject } = chance.pick(spare);
    if (subject === LURKER) return rule('destroy-card', { card: id });
    return chance.pick([
      act(character, 'destroy-card', { card: id }),
      act(character, 'give-card', { card: id, to: other }),
      kind === 'sketch' ? act(character, 'repair', { card: id }) : act(character, 'call', { card: id }),
    ]);
  }
  const known = memoriesOf(state, character).some((memory) => memory.card === card);
  const aside = cardsHeldBy(state, character).find(({ id }) => id === card)?.aside;
  return chance.pick([
    act(character, known ? 'forget' : 'memorize', { cards: [card] }),
    act(character, 'set-aside', { card, aside: !aside }),
    act(character, 'pull-card'),
    rule('grant-card', { holder: character, subject: LURKER }),
    act(character, 'set-trap', { card, effect: 'a flash of cold' }),
    act(character, 'paint', {
      kind: chance.pick(['trump', 'sketch']),
      place: 'Kolvir',
      fromMemory: chance.odds(0.3),
    }),
    act(character, 'scan', { cards: [card] }),
    act(character, 'eavesdrop', { card }),
  ]);
}

function reachOut(state, character: string, chance: Chance): Move {
  const [other, third] = othersThan(character).toSpliced(chance.int(0, DEALT - 2), 1);
  const [target, mask] = chance.odds(0.5) ? [other, third] : [third, other];
  const card = `${character}-${target}`;
  const barrier = standingBarriers(state).find(
    ({ characters, jammer }) =>
      jammer !== character && characters.some((one) => [character, target].includes(one)),
  );
  if (barrier) {
    return chance.pick([
      act(character, 'breach', {
        card,
        effort: effortOf(chance),
        disguiseAs: chance.pick([undefined, mask]),
      }),
      act(mask, 'aid', { barrier: barrier.id, resisting: chance.odds(0.3) }),
      barrier.jammer ? act(barrier.jammer, 'stop-jamming') : rule('drop-barrier', { barrier: barrier.id }),
    ]);
  }
  return chance.pick([
    act(character, 'call', { card }),
    act(character, 'call', { card, focus: chance.pick(['trump', 'physical']) }),
    act(character, 'call', { card, disguiseAs: mask, appearance: chance.pick([undefined, 'disguise']) }),
    act(character, 'force-contact', { card, effort: effortOf(chance) }),
    act(character, 'force-contact', { card, effort: 3 }),
    act(character, 'jam', { cards: [card, `${character}-${mask}`] }),
    rule('raise-barrier', {
      characters: [target, ...chance.pick([[], [LURKER]])],
      ...chance.pick([{ dc: 15 }, { creator: mask }, { creator: LURKER }]),
    }),
  ]);
}

export const trumpMoves: Moves = {
  setup: [
    ...FAMILY.map((id) =>
      gm('character.create', {
        name: id,
        ...(PLAYED_BY[id] === 'gm' ? { kind: 'npc' } : { player: PLAYED_BY[id] }),
        hitPoints: 60,
        xp: 900,
      }),
    ),
    ...FAMILY.flatMap((character, index) => [
      rule('set-sheet', { character, capable: true, will: 8 + index, performRanks: 8, perform: 15, scry: 6 }),
      ...FEAT_IDS.map((feat) => rule('take-feat', { character, feat })),
      ...othersThan(character).map((subject) =>
        rule('grant-card', { id: `${character}-${subject}`, holder: character, subject }),
      ),
    ]),
    gm('character.create', { id: LURKER, name: 'The Lurker', kind: 'npc', hidden: true }),
    rule('set-sheet', { character: LURKER, capable: true, will: 5 }),
  ],

  next(state, chance) {
    const [contest] = openContests(state);
    if (contest && chance.odds(0.9)) return defence(contest, chance);
    const [lost] = allLostCalls(state);
    if (lost && chance.odds(0.5))
      return act(lost.subject, chance.pick(['answer', 'decline']), { contact: lost.id });
    const character = chance.pick(FAMILY);
    const { hitPoints, xp } = findCharacter(state, character);
    if (hitPoints.current < 10) return gm('character.heal', { character, amount: 60 });
    if (xp < 100) return gm('character.award-xp', { character, amount: 500 });
    if (fightRound(state) !== null && chance.odds(0.45))
      return gm(`encounter.${chance.pick(['next-round', 'next-round', 'end'])}`);
    if (chance.odds(0.06))
      return chance.pick([
        gm('encounter.start', { characters: FAMILY }),
        rule('end-scene'),
        gm('clock.advance', { days: 3 }),
      ]);
    if (chance.odds(0.2)) return withCards(state, character, chance);
    const busy =
      contactsOf(state, character).length > 0 || (allContacts(state).length > 0 && chance.odds(0.5));
    return busy ? inContact(chance.pick(allContacts(state)), chance) : reachOut(state, character, chance);
  },
};
