import {
  forgetKnownOn,
  Id,
  type InputContext,
  knownOf,
  revelation,
  type State,
  view,
  z,
} from '@ledger/rules';
import { type Actor, findActor } from '../actors.js';
import { isOut } from '../aions/down.js';
import { aions } from '../aions/state.js';
import { avatars } from '../avatars/state.js';
import { proges } from '../proges/state.js';
import { conflictEnded, tickResolved } from './events.js';
import { acting, Attack, Declared, Step } from './shapes.js';
import {
  conflict,
  declarationAudience,
  declarationOf,
  Defend,
  defendKey,
  isBeingBuilt,
  liveDeclarations,
  RULINGS,
  runOf,
  runs,
} from './state.js';

const TICKS = 'donnerjack ticks';

/** Whether the current tick was resolved in an entry that has been undone. */
const wasResolved = (state: State): boolean =>
  knownOf(state, TICKS).includes(String(conflict.of(state).tick));

export const declarationsKnown = revelation(tickResolved, {
  text: ({ tick }) => `what was declared for tick ${tick}`,
  remember: ({ tick }, state) =>
    conflict.of(state).underWay ? { subject: TICKS, secrets: [String(tick)] } : undefined,
});

export const forgottenOnResolving = forgetKnownOn(tickResolved, () => TICKS);
export const forgottenInPeace = forgetKnownOn(conflictEnded, () => TICKS);

function yetToDeclare(context: InputContext): Actor[] {
  const { state } = context;
  const gods = aions.of(state).values();
  return [gods.filter(({ hidden }) => !hidden), avatars.of(state).values(), proges.of(state).values()]
    .flatMap((kind) => kind.map(({ id }) => id).sort())
    .flatMap((id) => findActor(state, id) ?? [])
    .filter(({ id, form }) => !isOut(context, form.aion) && !isBeingBuilt(state, id))
    .filter(({ id }) => !declarationOf(state, id) && !runOf(state, id));
}

export const tickView = view({
  path: 'tick',
  summary: 'The current tick: your declarations, and the Defends, algorithms and held Attacks in play',
  shape: z
    .strictObject({
      number: z.int().describe('Counted from 1 in each conflict'),
      conflict: z.boolean().describe('Whether one is under way'),
      known: z
        .literal(true)
        .optional()
        .describe(
          'There if an undone entry resolved this tick, so that everyone can read what was declared until then',
        ),
      declarations: z
        .array(Declared.extend({ ruling: z.enum(RULINGS).nullable().describe('null unless it is Core') }))
        .describe("Your own actors'. The GM sees all"),
      undeclared: z.array(z.strictObject(acting)).describe('Your own actors that could declare and have not'),
      defends: z.array(Defend),
      algorithms: z.array(
        z.strictObject({
          ...acting,
          algorithm: Id,
          name: z.string(),
          ticks: z.int(),
          ticksLeft: z.int(),
          proge: Id.nullable(),
          stepsLeft: z.array(Step).optional().describe("Only for the runner's player and the GM"),
        }),
      ),
      heldAttacks: z.array(Attack.extend({ id: Id })),
    })
    .meta({ id: 'DonnerjackTick' }),
  show(context) {
    const { state } = context;
    const { tick, underWay, defends, held } = conflict.of(state);
    return {
      number: tick,
      conflict: underWay,
      ...(wasResolved(state) && { known: true as const }),
      declarations: liveDeclarations(context)
        .filter(({ by }) => context.sees(declarationAudience(by)))
        .map(({ gone, ...declaration }) => declaration),
      undeclared: yetToDeclare(context)
        .filter(({ form }) => context.sees(declarationAudience(form)))
        .map(({ id, form }) => ({ actor: id, by: form })),
      defends: defends.values().sort((a, b) => (defendKey(a) < defendKey(b) ? -1 : 1)),
      algorithms: runs(state).map(({ actor, by, algorithm, name, ticks, proge, stepsLeft }) => ({
        actor,
        by,
        algorithm,
        name,
        ticks,
        ticksLeft: stepsLeft.length,
        proge: proge?.id ?? null,
        ...(context.sees(declarationAudience(by)) && { stepsLeft }),
      })),
      heldAttacks: held.map(({ queued, addedPower, ...attack }) => attack),
    };
  },
});
