import {
  badField,
  characterId,
  CharacterInput,
  command,
  CommandInput,
  controllerOf,
  EVERYONE,
  flag,
  GM_ONLY,
  id,
  knownCharacter,
  listOf,
  name,
  needsOneOf,
  OptionalField,
  ReasonInput,
  refuse,
  RequiredField,
  theGm,
  Title,
  whole,
} from '@ledger/rules';
import { changeEach } from '../by-id.js';
import { findCard, findMemory } from '../cards/state.js';
import { MAX_JAMMED } from '../conflict/commands.js';
import { sceneEnded } from '../conflict/retries.js';
import { barrierId, cardIds } from '../inputs.js';
import { planAction, takeAction } from '../rounds/actions.js';
import { plainBarrierNames } from '../rule-changes.js';
import { padded } from '../secrecy.js';
import { barrierDropped, barrierExtended, barrierRaised, barrierRated } from './events.js';
import {
  barrierAudience,
  barriers,
  coveredOpenly,
  findBarrier,
  jamsOf,
  newBarrierId,
  refuseNoBarrier,
} from './state.js';

export const REFUSALS = ['too-many-barriers'] as const;

const MAX_BARRIERS = 100;
const coverable = { max: 100, unique: true };

class RaiseInput extends CommandInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @OptionalField(name, 'What it is, such as a Wall of Force') name?: string;
  @OptionalField(listOf(characterId, coverable), 'The characters it covers') characters?: readonly string[];
  @OptionalField(listOf(name, coverable), 'The places it covers, named as on their cards')
  places?: readonly string[];
  @OptionalField(whole(0, 1000), 'What a breach must reach; or give a creator') dc?: number;
  @OptionalField(characterId, 'Whose Will it defends with') creator?: string;
  @Title('Show its strength')
  @OptionalField(flag, "Show everyone the DC or creator, which is otherwise the GM's")
  open?: boolean;
}

export const raiseBarrier = command({
  name: 'trump.raise-barrier',
  summary: 'Stop calls to and from some characters or places; contacts already open stay',
  input: RaiseInput,
  sender: theGm,
  decide({ id, name, characters = [], places = [], dc = null, creator = null, open }, context) {
    if (characters.length + places.length === 0)
      needsOneOf(['characters', 'places'], 'or places must name something to cover');
    if ((dc === null) === (creator === null)) badField('dc', 'or creator must be given, but not both');
    for (const character of creator === null ? characters : [...characters, creator])
      knownCharacter(context, character);
    if (barriers.of(context.state).countWhere('kind', 'barrier') >= MAX_BARRIERS)
      refuse('too-many-barriers', `A campaign has at most ${MAX_BARRIERS} barriers. Drop some first.`);
    const isHidden = barrierAudience(context.state, { characters, places }) !== EVERYONE;
    const covered = isHidden ? characters : coveredOpenly(context.state, { characters });
    // A hidden barrier gets a random id. Otherwise a later one of the same name would get a telltale number.
    const wanted = id ?? (isHidden ? context.opaqueId('barrier') : undefined);
    const barrier = newBarrierId(context, 'barrier', { id: wanted, name });
    context.emit(barrierRaised, {
      barrier,
      name: name ?? (context.rules.has(plainBarrierNames) ? 'Trump barrier' : `Barrier "${barrier}"`),
      characters: covered,
      places,
      jammer: null,
    });
    context.emit(barrierRated, { barrier, dc, creator }, open && !isHidden ? EVERYONE : GM_ONLY);
    const hidden = characters.filter((one) => !covered.includes(one));
    padded(context, 1, GM_ONLY, () => {
      if (hidden.length > 0) context.emit(barrierExtended, { barrier, characters: hidden }, GM_ONLY);
    });
  },
});

class DropInput extends ReasonInput {
  @RequiredField(barrierId, 'The barrier or jam') barrier!: string;
}

export const dropBarrier = command({
  name: 'trump.drop-barrier',
  summary: 'End a barrier or a jam',
  input: DropInput,
  sender: theGm,
  decide({ barrier, reason = null }, context) {
    const dropped = findBarrier(context.state, barrier) ?? refuseNoBarrier();
    context.emit(
      barrierDropped,
      { barrier, name: dropped.name, reason },
      barrierAudience(context.state, dropped),
    );
  },
});

class StopInput extends CharacterInput {
  @OptionalField(cardIds(MAX_JAMMED), 'The Trumps to let go; all by default') cards?: readonly string[];
  @OptionalField(barrierId, 'The one jam to end, in place of naming its Trump') barrier?: string;
}

export const stopJamming = command({
  name: 'trump.stop-jamming',
  summary: 'Stop jamming some Trumps, or all',
  input: StopInput,
  sender: controllerOf('character'),
  decide({ character, cards, barrier }, context) {
    if (cards && barrier !== undefined)
      badField('barrier', 'cannot go with cards: name the jam or its Trumps');
    const action = planAction(context, character, { name: 'stop-jamming', kind: 'free' });
    const jams = jamsOf(context.state, character).filter(({ id }) => id === (barrier ?? id));
    if (jams.length === 0)
      refuse(
        'not-jamming',
        `${action.actor.label} ${barrier === undefined ? 'is jamming nobody' : 'keeps up no such jam'}.`,
      );
    const named = cards?.map((id) => {
      const card = findCard(context.state, id);
      const picture = card?.holder === character ? card : findMemory(context.state, character, id);
      const jam = jams.find(({ characters }) => characters.some((one) => one === picture?.subject));
      return jam ?? refuse('not-jamming', `${action.actor.label} is not jamming with that Trump.`);
    });
    takeAction(context, action);
    for (const { id, name } of new Set(named ?? jams))
      context.emit(barrierDropped, { barrier: id, name, reason: null });
  },
});

export const aidExpires = barriers.on(sceneEnded, (state) =>
  changeEach(
    state,
    state.values().filter(({ aid }) => aid.length > 0),
    () => ({ aid: [] }),
  ),
);
