import {
  badField,
  characterId,
  characterOf,
  command,
  type CommandContext,
  controls,
  type EventType,
  forbid,
  gmAndPlayersOf,
  GmField,
  id,
  knownCharacter,
  OptionalField,
  ReasonInput,
  refuse,
  RequiredField,
  type Sender,
  theGm,
  unknown,
  whole,
} from '@ledger/rules';
import { checkCanAct } from '../aions/down.js';
import { livingAion, MAX_POINTS, nameOf } from '../aions/state.js';
import { auctionId, favorId } from '../choices.js';
import { favorPartiesTold, playersGiveFavors, reusedIdsInheritNothing } from '../rule-changes.js';
import {
  favorAmended,
  favorCalledIn,
  favorCancelled,
  type FavorEvent,
  favorMoved,
  favorOwed,
  favorPassed,
} from './events.js';
import { checkRoomForFavor, type Favor, favors, findFavor, newFavorId, partiesTo } from './state.js';

export const REFUSALS = [
  'no-creditor',
  'no-waiting-debt',
  'not-your-favor',
  'own-creditor',
  'too-many-favors',
  'unknown-favor',
] as const;

const GREATEST_FAVOR = 10;
/** Keeps one player from using up the campaign's room for Favors, which auctions need. */
const MAX_OWED_BY_CHOICE = 50;

function announce(
  context: CommandContext,
  type: EventType<FavorEvent>,
  favor: Favor,
  reason: string | null = null,
) {
  const { id, debtor, creditor, points } = favor;
  context.emit(type, { favor: id, debtor, creditor, points, reason }, partiesTo(favor));
}

function knownFavor(context: CommandContext, id: string): Favor {
  const favor = findFavor(context.state, id);
  const isParty = (side: string | null) => side !== null && controls(context, side);
  return favor && (isParty(favor.debtor) || isParty(favor.creditor)) ? favor : unknown('favor', id);
}

/** Checks a Favor's two sides. A player would know both, so a played god can have no Favor with a hidden one. */
function checkSides(context: CommandContext, { debtor, creditor }: Pick<Favor, 'debtor' | 'creditor'>) {
  const sides = [debtor, creditor ?? []].flat().map((id) => knownCharacter(context, id));
  if (sides.some(({ player }) => player !== null)) for (const { id } of sides) characterOf(context.state, id);
  const name = nameOf(context.state, debtor);
  if (debtor === creditor)
    refuse('own-creditor', `${name} cannot owe a Favor to ${name}. Name someone else.`);
}

class GrantInput extends ReasonInput {
  // A player could learn of someone else's Favor from its id being taken.
  @GmField(id, 'Derived if left out') id?: string;
  @RequiredField(characterId, 'Who owes it') debtor!: string;
  @RequiredField(characterId, 'Who holds it') creditor!: string;
  @RequiredField(whole(1, GREATEST_FAVOR), 'What it is worth') points!: number;
}

export const grantFavor = command({
  name: 'donnerjack.grant-favor',
  summary: 'Have a god owe another a Favor. A player gives only Favors that their own god will owe',
  input: GrantInput,
  sender: {
    role: 'player',
    check({ debtor }, context) {
      if (!context.rules.has(playersGiveFavors) || !controls(context, debtor))
        forbid('gm-only', 'Only the GM may record a Favor that a god of another player owes.');
      livingAion(context.state, debtor);
      checkCanAct(context, debtor);
      if (favors.of(context.state).countWhere('debtor', debtor) >= MAX_OWED_BY_CHOICE)
        refuse(
          'too-many-favors',
          `A god who owes ${MAX_OWED_BY_CHOICE} Favors can give no more. Ask the GM.`,
        );
    },
  },
  decide(input, context) {
    const { id, debtor, creditor, points, reason = null } = input;
    checkSides(context, input);
    checkRoomForFavor(context);
    const favor = newFavorId(context, id);
    context.emit(favorOwed, { favor, debtor, creditor, points, auction: null, reason }, partiesTo(input));
  },
});

class FavorInput extends ReasonInput {
  @RequiredField(favorId, 'The Favor') favor!: string;
}

const itsHolder: Sender<{ readonly favor: string }> = {
  role: 'player',
  check({ favor }, context) {
    const { creditor } = knownFavor(context, favor);
    if (creditor === null || !controls(context, creditor))
      forbid('not-your-favor', 'Only the god who holds a Favor calls it in or passes it on.');
  },
};

const holderOf = ({ creditor }: Favor): string =>
  creditor ?? refuse('no-creditor', 'Nobody holds this debt yet. Send donnerjack.name-creditor first.');

class PassInput extends FavorInput {
  @RequiredField(characterId, 'Who holds it from now on') creditor!: string;
}

export const passFavor = command({
  name: 'donnerjack.pass-favor',
  summary: 'Pass a Favor that you hold to another god. Its debtor is told',
  input: PassInput,
  sender: itsHolder,
  decide({ favor: id, creditor, reason = null }, context) {
    const favor = knownFavor(context, id);
    const { debtor, points } = favor;
    const from = holderOf(favor);
    checkCanAct(context, from);
    if (creditor === from) badField('creditor', 'holds this Favor already');
    checkSides(context, { debtor, creditor });
    context.emit(
      favorPassed,
      { favor: id, debtor, creditor, points, from, reason },
      gmAndPlayersOf(debtor, from, creditor),
    );
  },
});

export const callInFavor = command({
  name: 'donnerjack.call-in-favor',
  summary: 'Ask for a Favor that you hold, which settles it',
  input: FavorInput,
  sender: itsHolder,
  decide({ favor: id, reason }, context) {
    const favor = knownFavor(context, id);
    checkCanAct(context, holderOf(favor));
    announce(context, favorCalledIn, favor, reason);
  },
});

export const cancelFavor = command({
  name: 'donnerjack.cancel-favor',
  summary: 'Strike out a Favor unpaid',
  audit: 'correction',
  input: FavorInput,
  sender: theGm,
  decide: ({ favor, reason }, context) =>
    announce(context, favorCancelled, knownFavor(context, favor), reason),
});

class AmendInput extends FavorInput {
  @OptionalField(characterId, 'Who should owe it') debtor?: string;
  @OptionalField(characterId, 'Who should hold it') creditor?: string;
  @OptionalField(whole(1, MAX_POINTS), 'What it should be worth') points?: number;
}

export const amendFavor = command({
  name: 'donnerjack.amend-favor',
  summary: 'Correct who owes a Favor, who holds it or what it is worth',
  audit: 'correction',
  input: AmendInput,
  sender: theGm,
  decide(input, context) {
    if (!(input.debtor ?? input.creditor ?? input.points))
      badField('points', 'or a debtor or a creditor must be given');
    const was = knownFavor(context, input.favor);
    const { debtor = was.debtor, creditor = was.creditor, points = was.points } = input;
    checkSides(context, { debtor, creditor });
    announce(context, favorAmended, { ...was, debtor, creditor, points }, input.reason);
    if (!context.rules.has(favorPartiesTold)) return;
    // Always a second sealed event, so that outsiders cannot tell whether the Favor changed hands.
    if (debtor === was.debtor && creditor === (was.creditor ?? creditor))
      context.pad(1, partiesTo({ debtor, creditor }));
    else announce(context, favorMoved, was);
  },
});

class CreditorInput extends ReasonInput {
  @OptionalField(auctionId, 'The auction that left the debt') auction?: string;
  @OptionalField(favorId, 'Or the debt itself') favor?: string;
  @RequiredField(characterId, 'Who is owed it') creditor!: string;
}

export const nameCreditor = command({
  name: 'donnerjack.name-creditor',
  summary: 'Say who is owed the debt of an auction that had no single runner-up',
  input: CreditorInput,
  sender: theGm,
  decide({ auction, favor, creditor, reason }, context) {
    if (!(auction ?? favor)) badField('auction', 'or a Favor must be given');
    const waiting = (
      favor === undefined
        ? favors.of(context.state).where('awaitingCreditor', auction ?? '')
        : [knownFavor(context, favor)]
    ).filter((one) => one.creditor === null && (auction === undefined || one.auction === auction));
    // If several auctions have had this id, the id means the latest.
    const debt =
      waiting.at(context.rules.has(reusedIdsInheritNothing) ? -1 : 0) ??
      refuse('no-waiting-debt', 'No such debt waits for a creditor.');
    checkSides(context, { debtor: debt.debtor, creditor });
    announce(context, favorAmended, { ...debt, creditor }, reason);
  },
});
