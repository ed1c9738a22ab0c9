import {
  type Audience,
  type Character,
  CharacterId,
  characterOf,
  type CommandContext,
  gmAndPlayersOf,
  type InputContext,
  refuse,
  type State,
  z,
} from '@ledger/rules';
import { awakeCharacter, freeCharacter } from '../ability.js';
import { changeEach } from '../by-id.js';
import { type Image, imageOf } from '../cards/images.js';
import { quoteTraps, springTraps } from '../cards/springing.js';
import { contestsOf } from '../conflict/state.js';
import { contacts, engaging, including, keepUp } from '../contacts/state.js';
import type { Feat } from '../sheets/feats.js';
import { checkFeat } from '../sheets/state.js';
import { ACTION_KINDS, type ActionKind, encounter, inEncounter, type Spent } from './state.js';

export const REFUSALS = ['contest-open', 'no-action-left'] as const;

export interface ActionRule {
  readonly name: string;
  readonly kind: ActionKind;
  /** The feat it needs, and the words that finish "needs the feat to…". */
  readonly needs?: readonly [Feat, string];
  readonly cards?: readonly string[];
  /** Using a Trump provokes as casting a spell does, so by default an action with cards provokes. */
  readonly provokes?: boolean;
  /** Whether it also keeps the actor's contacts up; by default every standard or full-round action does. */
  readonly maintains?: boolean;
}

/** An action that the rules allow now. */
export interface Action extends Required<Omit<ActionRule, 'needs' | 'cards'>> {
  readonly actor: Character;
  readonly images: readonly Image[];
  readonly findsCard: boolean;
}

const UNSPENT: Spent = { move: false, standard: false };

/** What a character has used of the round after this action, or nothing if it does not fit. A second move uses up the standard action. */
function spend(spent: Spent, { kind, findsCard }: Pick<Action, 'kind' | 'findsCard'>): Spent | undefined {
  if (kind === 'free') return spent;
  if (kind === 'move')
    return spent.move && spent.standard ? undefined : { move: true, standard: spent.move || spent.standard };
  const needsMove = kind === 'full-round' || findsCard;
  if (spent.standard || (needsMove && spent.move)) return undefined;
  return { move: spent.move || needsMove, standard: true };
}

const actionText = ({ kind, findsCard }: Pick<Action, 'kind' | 'findsCard'>): string =>
  `${findsCard ? 'a move to find the card and ' : ''}a ${kind} action`;

export const actionTaken = encounter.event({
  type: 'trump.action-taken',
  summary: 'What kind of action something was, and whether it provokes an attack of opportunity',
  shape: z.strictObject({
    character: CharacterId,
    action: z.string(),
    kind: z.enum(ACTION_KINDS),
    provokes: z.boolean(),
    findsCard: z.boolean().describe('A move goes first on finding the card'),
    maintains: z.boolean().describe("It also keeps the character's contacts up"),
  }),
  minor: true,
  text: ({ character, action, kind, provokes, findsCard }, names) =>
    `${names.character(character)} takes ${actionText({ kind, findsCard })} (${action.replaceAll('-', ' ')})${
      provokes ? ', which provokes attacks of opportunity' : ''
    }`,
  evolve(state, data, { audience, seq }) {
    if (state.round === null || data.kind === 'free') return state;
    const { character, action, kind } = data;
    const spent = spend(state.spent.get(character) ?? UNSPENT, data);
    if (!spent) return state;
    return {
      ...state,
      spent: state.spent.set(character, spent),
      taken: state.taken.set(`action-${seq}`, { character, action, kind, audience, seq }),
    };
  },
});

/** The penalty for Maintaining Contact ends with the character's next standard action, if their next turn has not ended it. */
export const actionMaintains = contacts.on(actionTaken, (state, { character, kind, maintains }) => {
  if (kind === 'free' || kind === 'move') return state;
  const held = engaging(state, character).filter(({ maintainingInBattle }) =>
    maintainingInBattle.includes(character),
  );
  const eased = changeEach(state, held, ({ maintainingInBattle }) => ({
    maintainingInBattle: including(maintainingInBattle, character, false),
  }));
  return maintains ? keepUp(eased, character) : eased;
});

function checkFitsRound(state: State, action: Action) {
  const { round, spent } = encounter.of(state);
  if (round === null || spend(spent.get(action.actor.id) ?? UNSPENT, action)) return;
  refuse(
    'no-action-left',
    `This takes ${actionText(action)}, which ${action.actor.label} no longer has this round. Wait for the next round.`,
  );
}

/** Makes the refusals that all actions share. It changes nothing, so the odds use it too. */
export function planAction(context: InputContext, character: string, rule: ActionRule): Action {
  const { state } = context;
  const { name, kind, needs, cards = [] } = rule;
  const actor = name === 'escape' ? awakeCharacter(context, character) : freeCharacter(context, character);
  if (needs) checkFeat(state, actor, ...needs);
  const images = cards.map((card) => imageOf(state, actor, card));
  const takesTime = kind === 'standard' || kind === 'full-round';
  const waiting = contestsOf(state, character).find(({ attacker }) => attacker === character);
  if (waiting && takesTime)
    refuse(
      'contest-open',
      `${actor.label} must wait for ${characterOf(state, waiting.defender).label} to resist or yield.`,
    );
  const action = {
    actor,
    images,
    name,
    kind,
    provokes: rule.provokes ?? images.length > 0,
    // A full round of sifting through the deck includes finding the cards.
    findsCard: kind === 'standard' && images.some(({ card }) => card?.aside === false),
    maintains: rule.maintains ?? takesTime,
  };
  checkFitsRound(state, action);
  return action;
}

/** States what an action takes of the round, while rounds are counted, and warns of known traps on its cards. */
export function quoteAction(context: CommandContext, action: Action): void {
  if (inEncounter(context.state))
    context.quote('time', () => `${actionText(action)}${action.provokes ? ', which provokes' : ''}`);
  quoteTraps(context, action.images);
}

/** An action with a card is always secret, whatever the `audience`. That also keeps the command's input sealed. */
export function takeAction(context: CommandContext, action: Action, audience?: Audience): void {
  const { actor, images, name, kind, provokes, findsCard, maintains } = action;
  context.emit(
    actionTaken,
    { character: actor.id, action: name, kind, provokes, findsCard, maintains },
    audience && images.length === 0 ? audience : gmAndPlayersOf(actor.id),
  );
  if (images.length > 0) springTraps(context, actor.id, images);
}
