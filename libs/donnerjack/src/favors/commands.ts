import {
  badField,
  characterId,
  command,
  type EventType,
  forbid,
  id,
  Needs,
  type Play,
  ReasonInput,
  refuse,
  Takes,
  theGm,
  unknown,
  whole,
  type World,
} from '@ledger/rulebook';
import { characterOf, controls } from '@ledger/table';
import { MAX_POINTS, nameOf } from '../aions/state.js';
import { auctionId, favorId } from '../inputs.js';
import { favorAmended, favorCalledIn, favorCancelled, favorOwed } from './events.js';
import { checkRoomForFavor, type Favor, favors, findFavor, newFavorId, partiesTo } from './state.js';

const GREATEST_FAVOR = 10;

type News = typeof favorAmended extends EventType<infer D> ? D : never;

function announce(play: Play, type: EventType<News>, favor: Favor, reason: string | null = null): void {
  const { id, debtor, creditor, points } = favor;
  play.emit(type, { favor: id, debtor, creditor, points, reason }, partiesTo(favor));
}

function knownFavor(play: Play, id: string): Favor {
  const favor = findFavor(play.world, id);
  const isParty = (side: string | null) => side !== null && controls(play, side);
  return favor && (isParty(favor.debtor) || isParty(favor.creditor)) ? favor : unknown('favor', id);
}

function checkSides(world: World, { debtor, creditor }: Pick<Favor, 'debtor' | 'creditor'>): void {
  const name = nameOf(world, debtor);
  if (creditor !== null) characterOf(world, creditor);
  if (debtor === creditor)
    refuse('own-creditor', `${name} cannot owe a Favor to ${name}. Name someone else.`);
}

class GrantInput extends ReasonInput {
  @Takes(id, 'Derived if left out') id?: string;
  @Needs(characterId, 'Who owes it') debtor!: string;
  @Needs(characterId, 'Who holds it') creditor!: string;
  @Needs(whole(1, GREATEST_FAVOR), 'What it is worth') points!: number;
}

export const grantFavor = command({
  name: 'donnerjack.grant-favor',
  summary: 'Record that one god owes another a Favor',
  input: GrantInput,
  sender: theGm,
  decide(input, play) {
    const { id, debtor, creditor, points, reason = null } = input;
    checkSides(play.world, input);
    checkRoomForFavor(play.world);
    const favor = newFavorId(play, id);
    play.emit(favorOwed, { favor, debtor, creditor, points, auction: null, reason }, partiesTo(input));
  },
});

class FavorInput extends ReasonInput {
  @Needs(favorId, 'The Favor') favor!: string;
}

export const callInFavor = command({
  name: 'donnerjack.call-in-favor',
  summary: 'Ask for a Favor that you hold, which settles it',
  input: FavorInput,
  sender: {
    role: 'player',
    check({ favor }, play) {
      const { creditor } = knownFavor(play, favor);
      if (creditor === null || !controls(play, creditor))
        forbid('not-your-favor', 'Only the god who holds a Favor calls it in.');
    },
  },
  decide({ favor: id, reason }, play) {
    const favor = knownFavor(play, id);
    if (favor.creditor === null)
      refuse('no-creditor', 'Nobody holds this debt yet. Send donnerjack.name-creditor first.');
    announce(play, favorCalledIn, favor, reason);
  },
});

export const cancelFavor = command({
  name: 'donnerjack.cancel-favor',
  summary: 'Strike out a Favor unpaid',
  input: FavorInput,
  sender: theGm,
  decide: ({ favor, reason }, play) => announce(play, favorCancelled, knownFavor(play, favor), reason),
});

class AmendInput extends FavorInput {
  @Takes(characterId, 'Who should owe it') debtor?: string;
  @Takes(characterId, 'Who should hold it') creditor?: string;
  @Takes(whole(1, MAX_POINTS), 'What it should be worth') points?: number;
}

export const amendFavor = command({
  name: 'donnerjack.amend-favor',
  summary: 'Correct who owes a Favor, who holds it or what it is worth',
  input: AmendInput,
  sender: theGm,
  decide(input, play) {
    if (!(input.debtor ?? input.creditor ?? input.points))
      badField('points', 'or a debtor or a creditor must be given');
    const was = knownFavor(play, input.favor);
    const { debtor = was.debtor, creditor = was.creditor, points = was.points } = input;
    checkSides(play.world, { debtor, creditor });
    announce(play, favorAmended, { ...was, debtor, creditor, points }, input.reason);
  },
});

class CreditorInput extends ReasonInput {
  @Takes(auctionId, 'The auction that left the debt') auction?: string;
  @Takes(favorId, 'Or the debt itself') favor?: string;
  @Needs(characterId, 'Who is owed it') creditor!: string;
}

export const nameCreditor = command({
  name: 'donnerjack.name-creditor',
  summary: 'Say who is owed the debt of an auction that had no single runner-up',
  input: CreditorInput,
  sender: theGm,
  decide({ auction, favor, creditor, reason }, play) {
    if (!(auction ?? favor)) badField('auction', 'or a favor must be given');
    const debt =
      (favor === undefined ? favors.of(play.world) : [knownFavor(play, favor)]).find(
        (one) => one.creditor === null && (auction === undefined || one.auction === auction),
      ) ?? refuse('no-waiting-debt', `No debt of "${auction ?? favor ?? ''}" waits for a creditor.`);
    checkSides(play.world, { debtor: debt.debtor, creditor });
    announce(play, favorAmended, { ...debt, creditor }, reason);
  },
});
