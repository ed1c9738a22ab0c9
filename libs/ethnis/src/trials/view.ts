import {
  anyCharacter,
  CharacterId,
  collection,
  type Data,
  ending,
  GM_ONLY,
  Id,
  lookup,
  sheetAudience,
  type ViewContext,
  z,
} from '@ledger/rules';
import { AWAITED, awaits, pendingLostAtUpkeep } from '../checks/pending.js';
import { isHelpless } from '../decks/hand.js';
import { difficultyFields, showDifficulty } from '../obstacles/factors.js';
import { belligerentsKnownIn } from '../revelations.js';
import { Words } from '../wording.js';
import { isPlainlyOut, whyOut } from './down.js';
import { Characters, trialEnded } from './events.js';
import {
  hiddenTurnOf,
  hiddenTurnsOf,
  phaseOf,
  PHASES,
  turnOf,
  turnsLostAtUpkeep,
  yetToAnte,
} from './round.js';
import { isHidden, type Pending, PENDING_KINDS, type Trial, trials } from './state.js';

export const REFUSALS = ['unknown-trial'] as const;

const PendingView = z
  .strictObject({
    id: Id,
    kind: z.enum(PENDING_KINDS),
    character: CharacterId,
    awaits: z
      .enum(AWAITED)
      .describe("card: this Save's card; save: the opposing Save; target: ethnis.resolve"),
    skill: z.string().nullable(),
    value: z.int().nullable(),
    against: z.string().nullable().describe("A character's id or a hazard's name, if the players know it"),
    description: Words.describe('What was tried, or what the players noticed'),
    ...difficultyFields,
  })
  .meta({ id: 'EthnisPending' });

const TrialView = z
  .strictObject({
    id: Id,
    name: Words,
    round: z.int(),
    phase: z.enum(PHASES),
    order: Characters.describe('The Belligerents you know of, in the order they act'),
    turn: CharacterId.nullable().describe("Only the Narrator is shown a hidden Belligerent's turn"),
    turnInSight: CharacterId.nullable().describe('Whose turn the table sees, whoever is hidden'),
    hiddenTurns: Characters.describe('For the Narrator: the hidden Belligerents who may act now'),
    pending: z.array(PendingView),
    antes: z.record(Id, z.int()),
    yetToAnte: Characters,
    acted: Characters,
    holding: Characters,
    helpless: Characters,
    down: Characters.describe(
      'Those you can tell are dead, dying or unconscious, and so can neither act nor Save',
    ),
    joining: Characters.describe('Those who come in at the next Ante'),
    hidden: Characters.describe('Those you know of who are hidden from the players'),
    known: Characters.optional().describe(
      'Those of `hidden` whom an undone entry revealed. Left out if there are none',
    ),
    battlefield: Words,
    outcome: Words.describe('Given once the Trial is resolved, which makes this Round the last'),
    cancelled: z.boolean(),
    lostAtUpkeep: z
      .strictObject({
        pending: z
          .array(Id)
          .describe('Checks and Saves that would lapse with no result, and Saves that would go unmade'),
        turns: Characters.describe('Those you know of who Hold, or are hidden and have not acted'),
      })
      .describe('What an Upkeep would take away, as things stand'),
  })
  .meta({ id: 'EthnisTrial' });

interface ListedTrial extends Trial {
  readonly ended?: { readonly cancelled: boolean };
}

function showPending(pending: Pending, context: ViewContext): Data<typeof PendingView> {
  const { id, kind, character, played, against, description, seen, committed } = pending;
  return {
    id,
    kind,
    character,
    awaits: awaits(pending),
    skill: played?.skill ?? null,
    value: played?.value ?? null,
    against,
    description,
    ...showDifficulty(context, seen, committed),
  };
}

/** Those whom the viewer can tell are down. */
const listDown = (trial: Trial, context: ViewContext) =>
  trial.order.filter(
    (one) =>
      isPlainlyOut(context, one) ||
      (whyOut(context, one) !== undefined && context.sees(sheetAudience(anyCharacter(context.state, one)))),
  );

function standing(trial: ListedTrial, context: ViewContext) {
  const { state } = context;
  if (trial.ended)
    return {
      phase: 'ended',
      turn: null,
      turnInSight: null,
      hiddenTurns: [],
      yetToAnte: [],
      helpless: [],
    } as const;
  const hiddenTurn = context.sees(GM_ONLY) ? hiddenTurnOf(context, trial) : undefined;
  return {
    phase: hiddenTurn === undefined ? phaseOf(context, trial) : 'actions',
    turn: hiddenTurn ?? turnOf(context, trial),
    turnInSight: turnOf(context, trial),
    hiddenTurns: context.sees(GM_ONLY) ? hiddenTurnsOf(context, trial) : [],
    yetToAnte: yetToAnte(context, trial),
    helpless: trial.order.filter((character) => isHelpless(state, character)),
  };
}

export const trialViews = collection({
  path: 'trials',
  noun: 'trial',
  summary: 'Trials, running and ended',
  shape: TrialView,
  current: (state): ListedTrial[] => trials.of(state).values(),
  endings: [
    ending(trialEnded, ({ trial, cancelled }, before): ListedTrial | undefined => {
      const last = trials.find(before, trial);
      return last && { ...last, holding: [], joining: [], ended: { cancelled } };
    }),
  ],
  show(trial, context) {
    const { id, name, round, antes, battlefield, outcome } = trial;
    const known = (characters: readonly string[]) =>
      characters.filter((one) => !isHidden(trial, one) || context.sees(GM_ONLY, lookup(trial.hidden, one)));
    // Knowing that an ambusher is there is not knowing what it has done.
    const watched = (characters: readonly string[]) =>
      characters.filter((one) => !isHidden(trial, one) || context.sees(GM_ONLY));
    const revealed = known(belligerentsKnownIn(context.state, id).filter((one) => isHidden(trial, one)));
    return {
      id,
      name,
      round,
      ...standing(trial, context),
      order: known(trial.order),
      pending: trial.pending.map((pending) => showPending(pending, context)),
      antes,
      acted: watched(trial.acted),
      holding: watched(trial.holding),
      down: trial.ended ? [] : known(listDown(trial, context)),
      joining: known(trial.joining),
      hidden: known(Object.keys(trial.hidden).sort()),
      ...(revealed.length > 0 && { known: revealed }),
      battlefield,
      outcome,
      cancelled: trial.ended?.cancelled ?? false,
      lostAtUpkeep: {
        pending: pendingLostAtUpkeep(trial).map(({ id }) => id),
        turns: trial.ended ? [] : watched(turnsLostAtUpkeep(context, trial)),
      },
    };
  },
});
