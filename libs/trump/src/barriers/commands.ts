import {
  badField,
  changeAll,
  characterId,
  command,
  CommandInput,
  EVERYONE,
  flag,
  GM_ONLY,
  id,
  listOf,
  name,
  Needs,
  newId,
  ReasonInput,
  refuse,
  Takes,
  theGm,
  whole,
} from '@ledger/rulebook';
import { CharacterInput, characterOf, controllerOf } from '@ledger/table';
import { findCard, memoriesOf } from '../cards/state.js';
import { MAX_JAMMED } from '../conflict/commands.js';
import { sceneEnded } from '../conflict/retries.js';
import { barrierId, cardIds } from '../inputs.js';
import { planAction, takeAction } from '../rounds/actions.js';
import { barrierDropped, barrierRaised, barrierRated } from './events.js';
import { barriers, findBarrier, jamsOf, standingBarrier, standingBarriers } from './state.js';

const MAX_BARRIERS = 100;
const covered = { max: 100, unique: true };

class RaiseInput extends CommandInput {
  @Takes(id, 'Derived from the name if left out') id?: string;
  @Takes(name, 'What it is, such as a Wall of Force') name?: string;
  @Takes(listOf(characterId, covered), 'The characters it covers') characters?: readonly string[];
  @Takes(listOf(name, covered), 'The places it covers, named as on their cards') places?: readonly string[];
  @Takes(whole(0, 1000), 'What a breach must reach; or give a creator') dc?: number;
  @Takes(characterId, 'Whose Will it defends with') creator?: string;
  @Takes(flag, "Show everyone the DC or creator, which is otherwise the GM's") open?: boolean;
}

export const raiseBarrier = command({
  name: 'trump.raise-barrier',
  summary: 'Stop calls to and from some characters or places; contacts already open stay',
  input: RaiseInput,
  sender: theGm,
  decide({ id, name, characters = [], places = [], dc = null, creator = null, open }, play) {
    if (characters.length + places.length === 0)
      badField('characters', 'or places must name something to cover');
    if ((dc === null) === (creator === null)) badField('dc', 'or creator must be given, but not both');
    for (const character of creator === null ? characters : [...characters, creator])
      characterOf(play.world, character);
    if (standingBarriers(play.world).filter(({ jammer }) => jammer === null).length >= MAX_BARRIERS)
      refuse('too-many-barriers', `A campaign has at most ${MAX_BARRIERS} barriers. Drop some first.`);
    const barrier = newId('barrier', { id, name }, play.seq, (taken) => !!findBarrier(play.world, taken));
    play.emit(barrierRaised, {
      barrier,
      name: name ?? `Barrier "${barrier}"`,
      characters,
      places,
      jammer: null,
    });
    play.emit(barrierRated, { barrier, dc, creator }, open ? EVERYONE : GM_ONLY);
  },
});

class DropInput extends ReasonInput {
  @Needs(barrierId, 'The barrier or jam') barrier!: string;
}

export const dropBarrier = command({
  name: 'trump.drop-barrier',
  summary: 'End a barrier or a jam',
  input: DropInput,
  sender: theGm,
  decide({ barrier, reason = null }, play) {
    play.emit(barrierDropped, { barrier, name: standingBarrier(play.world, barrier).name, reason });
  },
});

class StopInput extends CharacterInput {
  @Takes(cardIds(MAX_JAMMED), 'The Trumps to let go; all by default') cards?: readonly string[];
}

export const stopJamming = command({
  name: 'trump.stop-jamming',
  summary: 'Stop jamming some Trumps, or all',
  input: StopInput,
  sender: controllerOf('character'),
  decide({ character, cards }, play) {
    const action = planAction(play.world, character, { name: 'stop-jamming', kind: 'free' });
    const jams = jamsOf(play.world, character);
    if (jams.length === 0) refuse('not-jamming', `${action.actor.name} is jamming nobody.`);
    const named = cards?.map((id) => {
      const card = findCard(play.world, id);
      const picture =
        card?.holder === character
          ? card
          : memoriesOf(play.world, character).find((memory) => memory.card === id);
      const jam = jams.find(({ characters }) => characters.some((one) => one === picture?.subject));
      return jam ?? refuse('not-jamming', `${action.actor.name} is not jamming with a Trump "${id}".`);
    });
    takeAction(play, action);
    for (const { id, name } of new Set(named ?? jams))
      play.emit(barrierDropped, { barrier: id, name, reason: null });
  },
});

export const aidExpires = barriers.on(sceneEnded, (state) => changeAll(state, () => ({ aid: [] })));
