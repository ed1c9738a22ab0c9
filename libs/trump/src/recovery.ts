import {
  checkMayHeal,
  findDownCondition,
  heal,
  knownCharacter,
  namedIn,
  reaction,
  refuse,
  refuseFainting,
  rest,
} from '@ledger/rules';
import { whyOccupied } from './ability.js';
import { healthOf } from './d20/health.js';
import { noRespite } from './rule-changes.js';

/** As with a rest in a fight, a player is refused and the GM is warned. */
export const restNeedsPeace = reaction(rest, (input, context): undefined => {
  if (!context.rules.has(noRespite)) return;
  for (const id of namedIn(input)) {
    const why = whyOccupied(context.state, id);
    if (why === undefined) continue;
    const plight = `${knownCharacter(context, id).label} ${why}`;
    if (context.sender.role !== 'gm') refuse('cannot-rest', `${plight}, and cannot rest.`);
    context.quote('warning', plight);
  }
});

export const { byCondition, byDamage, byCost } = refuseFainting(noRespite, whyOccupied);

/** The table spares those who are marked dead, and this adds those at -10. */
export const healingSparesTheDead = reaction(heal, (input, context): undefined => {
  if (!context.rules.has(noRespite)) return;
  const patients = namedIn(input).map((id) => knownCharacter(context, id));
  checkMayHeal(
    context,
    patients,
    (who) => healthOf(context, who) === 'dead' && findDownCondition(context, who) !== 'dead',
  );
});
