import type { Play, World } from '@ledger/rulebook';
import { houseRules } from '../house-rules.js';
import { type Aimed, aimedDeedsOf, type Deed } from './deeds.js';
import { attackHeld, attackResolved, defendBroken } from './events.js';
import type { Judgement } from './judgement.js';
import type { Attack } from './shapes.js';
import { conflict, type Defend, defendOf, isSheltered, runOf } from './state.js';

function winsTie(world: World, attack: Attack, defend: Defend): boolean {
  const { coreWinsTies, tiesGoTo } = houseRules.of(world);
  const onlyOneIsCore = attack.core !== (defend.persona !== null);
  return coreWinsTies && onlyOneIsCore ? attack.core : tiesGoTo === 'attacker';
}

function attackOf(
  { actor, by, target, against, attribute, persona, intent }: Aimed,
  judgement: Judgement,
): Attack {
  const { unempowered } = judgement.contender(actor, by.aion, attribute);
  return {
    attacker: actor,
    by,
    target,
    against,
    attribute,
    core: persona !== null,
    persona,
    unempowered,
    intent,
  };
}

/** Gives the Defend that the Attack broke, if it broke one. */
function strike(play: Play, attack: Attack, id: string | null, judgement: Judgement): Defend | undefined {
  const { attacker, by, target, against, attribute, unempowered } = attack;
  const standing = defendOf(play.world, target);
  const defend = standing?.attribute === attribute ? standing : undefined;
  const { gap: margin, modifiers } = judgement.compare(
    { id: attacker, aion: by.aion, unempowered },
    judgement.contender(target, against.aion, attribute),
    attribute,
  );
  const ruled = judgement.overrideFor(attacker, target);
  const landed =
    ruled?.succeeds ?? (!defend || margin > 0 || (margin === 0 && winsTie(play.world, attack, defend)));
  const outcome = { defended: !!defend, landed, margin, modifiers, override: ruled?.reason ?? null };
  play.emit(attackResolved, { ...attack, attack: id, ...outcome });
  return landed ? defend : undefined;
}

/** Called once the algorithms that end this tick have ended, so that whatever still runs holds its Attacks. */
export function resolveAttacks(play: Play, deeds: readonly Deed[], judgement: Judgement): void {
  const { world } = play;
  const broken = new Set<Defend | undefined>();

  for (const { id, queued, ...attack } of conflict.of(world).held) {
    if (!queued && !isSheltered(world, attack.target)) broken.add(strike(play, attack, id, judgement));
  }
  aimedDeedsOf(world, deeds, 'attack').forEach((deed, index) => {
    const attack = attackOf(deed, judgement);
    const queued = !!runOf(world, deed.actor);
    if (queued || isSheltered(world, deed.target))
      play.emit(attackHeld, { ...attack, attack: `attack-${play.seq}-${index + 1}`, queued });
    else broken.add(strike(play, attack, null, judgement));
  });

  // The Attacks of a tick are simultaneous: each meets the Defend, even if another breaks it.
  for (const defend of broken) {
    if (defend) play.emit(defendBroken, { actor: defend.actor, by: defend.by, attribute: defend.attribute });
  }
}
