import {
  activeCharacter,
  bonus,
  characterId,
  command,
  CommandInput,
  GM_ONLY,
  id,
  idIn,
  line,
  listed,
  name,
  newId,
  OptionalField,
  ReasonField,
  refuse,
  RequiredField,
  slugOf,
  theGm,
  Title,
} from '@ledger/rules';
import { unseenFactor } from '../choices.js';
import { checkCanAct } from '../trials/down.js';
import { publicReason, sameName } from '../wording.js';
import { type FactorInput, factors, sortFactors } from './factors.js';
import {
  factorRevealed,
  obstacleCommitted,
  obstacleOf,
  obstacleRemoved,
  obstacles,
  obstacleSet,
} from './state.js';

export const REFUSALS = ['no-factor', 'too-many-obstacles'] as const;

const MAX_OBSTACLES = 500;

export const obstacleId = idIn('ethnis/obstacles');

class SetObstacleInput extends CommandInput {
  @OptionalField(id, 'Derived from the name if left out. The id of a standing obstacle replaces it')
  id?: string;
  @RequiredField(name, 'What stands in the way') name!: string;
  @RequiredField(bonus, 'The Target before Factors, hidden until a card is played against it')
  target!: number;
  @OptionalField(factors, 'Circumstances that add to the Target') factors?: readonly FactorInput[];
  @OptionalField(line(), 'Why, when replacing one. It is sealed with the Target') reason?: string;
}

export const setObstacle = command({
  name: 'ethnis.set-obstacle',
  summary: 'Commit to a hidden Target before any card is played',
  input: SetObstacleInput,
  sender: theGm,
  decide({ id, name, target, factors, reason = null }, context) {
    const standing = obstacles.of(context.state);
    const stands = (id: string) => standing.has(id);
    const obstacle = id ?? newId('obstacle', { name }, context.seq, stands);
    const replaces = stands(obstacle);
    if (!replaces && standing.size >= MAX_OBSTACLES) {
      refuse(
        'too-many-obstacles',
        `At most ${MAX_OBSTACLES} obstacles stand at once. Clear one with ethnis.remove-obstacle.`,
      );
    }
    if (!replaces && stands(slugOf(name) ?? ''))
      context.quote(
        'warning',
        `${name} stands already, and this would be a second one. To change it, edit it`,
      );
    const { seen, unseen } = sortFactors(factors);
    context.emit(obstacleSet, {
      obstacle,
      name,
      factors: seen,
      replaces,
      reason: publicReason(context, reason),
    });
    context.emit(obstacleCommitted, { obstacle, name, target, unseen, reason }, GM_ONLY);
  },
});

class ObstacleInput extends CommandInput {
  @RequiredField(obstacleId, 'The obstacle') obstacle!: string;
}

class RevealFactorInput extends ObstacleInput {
  @RequiredField(unseenFactor, 'The unseen Factor, by its reason') factor!: string;
  @Title('Found by')
  @OptionalField(characterId, 'Whose Assessing found it')
  character?: string;
}

export const revealFactor = command({
  name: 'ethnis.reveal-factor',
  summary: 'Reward Assessing by showing an unseen Factor',
  audit: 'disclosure',
  input: RevealFactorInput,
  sender: theGm,
  decide({ obstacle, factor, character = null }, context) {
    const { name, committed } = obstacleOf(context.state, obstacle);
    if (character !== null) checkCanAct(context, activeCharacter(context.state, character).id);
    const left = listed(committed.unseen.map(({ reason }) => `"${reason}"`)) || 'none';
    const { reason, value } =
      committed.unseen.find(({ reason }) => sameName(reason, factor)) ??
      refuse('no-factor', `"${factor}" is not an unseen Factor of ${name}, which has ${left}.`);
    context.emit(factorRevealed, { obstacle, name, reason, value, character });
  },
});

class RemoveObstacleInput extends ObstacleInput {
  @ReasonField reason?: string;
}

export const removeObstacle = command({
  name: 'ethnis.remove-obstacle',
  summary: 'Clear an obstacle away. A Target that was never tried stays sealed',
  input: RemoveObstacleInput,
  sender: theGm,
  decide({ obstacle, reason = null }, context) {
    context.emit(obstacleRemoved, { obstacle, name: obstacleOf(context.state, obstacle).name, reason });
  },
});
