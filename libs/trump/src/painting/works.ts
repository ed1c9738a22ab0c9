import {
  type Character,
  characterId,
  characterOf,
  flag,
  gameTime,
  GmField,
  HOUR,
  id,
  IdMap,
  type Input,
  type InputContext,
  MINUTE,
  type Modifier,
  name,
  oneOf,
  OptionalField,
  refuse,
  RequiredField,
  type State,
  Title,
  unusedIf,
  whole,
} from '@ledger/rules';
import { freeCharacter, whyOccupied } from '../ability.js';
import { byId } from '../by-id.js';
import { checkIsSketch } from '../cards/commands.js';
import { heldCard } from '../cards/images.js';
import { CARD_KINDS, type CardKind, KIND_NAMES, readPicture } from '../cards/state.js';
import { physicalDistraction } from '../contacts/distraction.js';
import { checkCanSpendXp } from '../d20/costs.js';
import { modifier } from '../d20/rolls.js';
import { cardId, RollingInput, tenOrTwenty } from '../inputs.js';
import { inEncounter } from '../rounds/state.js';
import { noRespite } from '../rule-changes.js';
import type { Feat } from '../sheets/feats.js';
import { bonusOf, checkFeat, sheetOf } from '../sheets/state.js';

export const REFUSALS = ['needs-a-model', 'too-few-ranks'] as const;

interface Task {
  readonly dc: number;
  readonly seconds: number;
}

interface Work {
  readonly feat: Feat;
  readonly ranks: number;
  readonly xp: number;
  readonly fromLife: Task;
  readonly fromMemory?: Task;
}

const WORKS: Readonly<Record<CardKind, Work>> = {
  trump: {
    feat: 'basic-artist',
    ranks: 5,
    xp: 100,
    fromLife: { dc: 25, seconds: 20 * MINUTE },
    fromMemory: { dc: 30, seconds: HOUR },
  },
  sketch: {
    feat: 'basic-artist',
    ranks: 0,
    xp: 0,
    fromLife: { dc: 20, seconds: 5 * MINUTE },
    fromMemory: { dc: 25, seconds: 5 * MINUTE },
  },
  'of-unpowered': { feat: 'advanced-artist', ranks: 5, xp: 250, fromLife: { dc: 30, seconds: 2 * HOUR } },
  'for-unpowered': { feat: 'advanced-artist', ranks: 5, xp: 1000, fromLife: { dc: 35, seconds: 8 * HOUR } },
};

/** The source gives a repair no time; we give it a sketch's. */
const REPAIR: Task = { dc: 15, seconds: 5 * MINUTE };

const PHOTOGRAPHIC_MEMORY = 5;

class SittingInput extends RollingInput {
  @Title('Take 10 or 20')
  @OptionalField(tenOrTwenty, 'Take 10, or Take 20 in twenty times as long')
  take?: number;
}

const recollection = unusedIf(
  whole(0, 1000),
  ({ difficulty, fromMemory }) =>
    difficulty !== 0 && !fromMemory && 'is for poor recollection, and so only for painting from memory',
);

export class PaintInput extends SittingInput {
  @OptionalField(id, 'A name for the new card, which commands take as its id; from a player it is an alias')
  id?: string;
  @OptionalField(oneOf(CARD_KINDS), 'An ordinary Trump by default') kind?: CardKind;
  @OptionalField(characterId, 'The person to paint; or give a place') subject?: string;
  @OptionalField(name, 'The place to paint') place?: string;
  @OptionalField(flag, 'The subject is not there to be looked at') fromMemory?: boolean;
  @GmField(recollection, 'Added to the DC for poor recollection') difficulty?: number;
}

export class RepairInput extends SittingInput {
  @RequiredField(cardId, 'The sketch, faded or not') card!: string;
}

function artistAtWork(context: InputContext, character: string, feat: Feat, to: string): Character {
  const { state } = context;
  const artist = freeCharacter(context, character);
  checkFeat(state, artist, feat, to);
  if (inEncounter(state))
    refuse('encounter-running', `It takes minutes to ${to}. Wait for the fight to end.`);
  const why = context.rules.has(noRespite) && whyOccupied(state, character);
  if (why) refuse('in-conflict', `It takes minutes to ${to}, and ${artist.label} ${why}.`);
  return artist;
}

function performing(
  state: State,
  { character, take, modifiers = [] }: Input<SittingInput>,
  task: Task,
  bonuses: Modifier[] = [],
) {
  const perform = bonusOf(state, character, 'perform');
  return {
    dc: task.dc,
    seconds: task.seconds * (take === 20 ? 20 : 1),
    modifiers: [perform, ...bonuses, ...physicalDistraction(state, character), ...modifiers],
  };
}

export function planPainting(context: InputContext, commission: Input<PaintInput>) {
  const { state } = context;
  const { character, kind = 'trump', fromMemory = false, difficulty = 0 } = commission;
  const work = WORKS[kind];
  const title = KIND_NAMES[kind];
  const artist = artistAtWork(context, character, work.feat, `paint ${title}`);
  const { performRanks, photographicMemory } = sheetOf(state, character);
  if (performRanks < work.ranks)
    refuse('too-few-ranks', `${artist.label} needs ${work.ranks} ranks in Perform to paint ${title}.`);
  const task = fromMemory
    ? (work.fromMemory ?? refuse('needs-a-model', `The subject must be present for ${title}.`))
    : work.fromLife;

  checkCanSpendXp(artist, work.xp);
  const picture = readPicture(commission, (id) => characterOf(state, id));
  const recall = modifier('photographic memory', fromMemory && photographicMemory ? PHOTOGRAPHIC_MEMORY : 0);
  return {
    artist,
    picture,
    xp: work.xp,
    ...performing(state, commission, { ...task, dc: task.dc + difficulty }, recall),
  };
}

export function planRepair(context: InputContext, sitting: Input<RepairInput>) {
  const { state } = context;
  const artist = artistAtWork(context, sitting.character, 'basic-tricks', 'repair a sketch');
  const card = heldCard(state, artist, sitting.card);
  checkIsSketch(card);
  return { card, ...performing(state, sitting, REPAIR) };
}

/** The game time by which each artist has done all their work. A card works at once, and the GM moves the clock after. */
export const finishingTimes = byId<number>('trump.finishing-times');

/** Painting time that the game clock has not caught up with yet. */
export const paintingSeconds = (state: State, character: string): number =>
  Math.max((finishingTimes.find(state, character) ?? 0) - gameTime(state), 0);

export const addSitting = (
  own: IdMap<number>,
  { character, seconds }: { readonly character: string; readonly seconds: number },
  _: unknown,
  state: State,
): IdMap<number> => own.set(character, gameTime(state) + paintingSeconds(state, character) + seconds);
