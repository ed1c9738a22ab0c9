import type { CommandContext, State } from '@ledger/rules';
import { houseRules } from '../house-rules.js';
import { type Act, type Aimed, aimedActsOf } from './acts.js';
import type { Comparisons } from './comparisons.js';
import { attackHeld, attackResolved, defendBroken } from './events.js';
import type { Attack } from './shapes.js';
import { conflict, type Defend, defendKey, holdsAttacks, type MadeAttack, runOf } from './state.js';

function winsTie(state: State, attack: Attack, defend: Defend): boolean {
  const { coreWinsTies, tiesGoTo } = houseRules.of(state);
  const onlyOneIsCore = attack.core !== (defend.persona !== null);
  return coreWinsTies && onlyOneIsCore ? attack.core : tiesGoTo === 'attacker';
}

function attackOf(
  { actor, by, target, against, attribute, persona, intent }: Aimed,
  comparisons: Comparisons,
): MadeAttack {
  const core = persona !== null;
  const { unempowered, addedPower } = comparisons.contender(actor, by.aion, attribute, core);
  return { attacker: actor, by, target, against, attribute, core, persona, unempowered, intent, addedPower };
}

/** Resolves one Attack. Returns the Defend that it broke, if any. */
function strike(
  context: CommandContext,
  { addedPower = [], ...attack }: MadeAttack,
  id: string | null,
  comparisons: Comparisons,
): Defend | undefined {
  const { attacker, by, target, against, attribute, unempowered } = attack;
  const defend = conflict.of(context.state).defends.get(defendKey({ actor: target, attribute }));
  const { gap: margin, modifiers } = comparisons.compare(
    { id: attacker, aion: by.aion, unempowered, addedPower },
    comparisons.contender(target, against.aion, attribute, !!defend?.persona),
    attribute,
  );
  const ruled = comparisons.overrideFor(attacker, target);
  const landed =
    ruled?.succeeds ?? (!defend || margin > 0 || (margin === 0 && winsTie(context.state, attack, defend)));
  const outcome = { defended: !!defend, landed, margin, modifiers, override: ruled?.reason ?? null };
  context.emit(attackResolved, { ...attack, attack: id, ...outcome });
  return landed ? defend : undefined;
}

/** Call this after this tick's algorithms have finished, so that only those still running hold Attacks back. */
export function resolveAttacks(
  context: CommandContext,
  acts: readonly Act[],
  comparisons: Comparisons,
): void {
  const { state } = context;
  const broken = new Set<Defend | undefined>();

  for (const { id, queued, ...attack } of conflict.of(state).held) {
    if (!queued && !holdsAttacks(state, attack.target)) broken.add(strike(context, attack, id, comparisons));
  }
  aimedActsOf(state, acts, 'attack').forEach((act, index) => {
    const attack = attackOf(act, comparisons);
    const queued = !!runOf(state, act.actor);
    if (queued || holdsAttacks(state, act.target))
      context.emit(attackHeld, { ...attack, attack: `attack-${context.seq}-${index + 1}`, queued });
    else broken.add(strike(context, attack, null, comparisons));
  });

  // The Attacks of a tick are simultaneous: each meets the Defend, even if another breaks it.
  for (const defend of broken) {
    if (defend)
      context.emit(defendBroken, { actor: defend.actor, by: defend.by, attribute: defend.attribute });
  }
}
