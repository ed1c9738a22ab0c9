import {
  anyCharacter,
  type Audience,
  badField,
  CharacterId,
  type CommandContext,
  type Data,
  findHidden,
  gameTime,
  GM_ONLY,
  gmAndPlayersOf,
  Id,
  type Named,
  type Names,
  needsOneOf,
  newId,
  refuse,
  type State,
  z,
} from '@ledger/rules';
import { byId } from '../by-id.js';
import { reusableCardIds } from '../rule-changes.js';
import { checkInSecret } from '../secrecy.js';

export const REFUSALS = ['too-many-cards'] as const;

export const CARD_KINDS = ['trump', 'sketch', 'of-unpowered', 'for-unpowered'] as const;
export type CardKind = (typeof CARD_KINDS)[number];

export const KIND_NAMES: Readonly<Record<CardKind, string>> = {
  trump: 'a Trump',
  sketch: 'a Trump sketch',
  'of-unpowered': 'a Trump of the unpowered',
  'for-unpowered': 'a Trump for the unpowered',
};

/** A person or a place: exactly one of the two is set. */
export const Target = z.strictObject({ subject: CharacterId.nullable(), place: z.string().nullable() });
export type Target = Data<typeof Target>;

export const Picture = z.strictObject({ kind: z.enum(CARD_KINDS), ...Target.shape });
export type Picture = Data<typeof Picture>;

/** A card as events record it: its id, and what it shows. */
export const Pictured = z.strictObject({ card: Id, ...Picture.shape });

export const targetText = ({ subject, place }: Target, names: Names): string =>
  subject === null ? (place ?? '') : names.character(subject);

export const pictureText = (picture: Picture, names: Names): string =>
  `${KIND_NAMES[picture.kind]}${picture.kind.endsWith('unpowered') ? ', showing' : ' of'} ${targetText(picture, names)}`;

/** "the Trump of Eric", for a refusal or a quote to someone who knows the card. */
export const cardName = (state: State, { kind, subject, place }: Picture): string =>
  `the ${kind === 'sketch' ? 'sketch' : 'Trump'} of ${subject === null ? (place ?? '') : anyCharacter(state, subject).label}`;

/** Places are free text, so "The Pattern room" and "the pattern room" are one place. */
export const placeKey = (place: string): string => place.toLowerCase();

interface Trap {
  /** `null` for the GM's own. */
  readonly setter: string | null;
  readonly effect: string;
}

export interface Card extends Picture, Named {
  readonly holder: string;
  readonly aside: boolean;
  /** In game time; `null` for all but sketches. */
  readonly fadesAt: number | null;
  readonly traps: readonly Trap[];
}

export interface Memory extends Picture {
  readonly card: string;
  readonly readyAt: number;
}

const inHandOf = (holder: string, subject: string) => `${holder} ${subject}`;

export const cards = byId('trump.cards', {
  alias: ({ alias }: Card) => alias,
  holder: ({ holder }: Card) => holder,
  holderAndSubject: ({ holder, subject }: Card) => subject && inHandOf(holder, subject),
});

/** What each character has memorised, by the character's id. */
export const memories = byId('trump.memories', {
  card: (known: readonly Memory[]) => known.map(({ card }) => card),
});

/** A Trump of a hidden NPC is out of play, and even its holder does not know of it, until the NPC is revealed. */
export const showsHidden = (state: State, { subject }: Target): boolean =>
  subject !== null && findHidden(state, subject) !== undefined;

export const pictureAudience = (state: State, picture: Target, ...holders: string[]): Audience =>
  showsHidden(state, picture) ? GM_ONLY : gmAndPlayersOf(...holders);

export const findCard = cards.find;

export const cardsHeldBy = (state: State, holder: string): Card[] => cards.of(state).where('holder', holder);

/** A character's cards, without those that show hidden NPCs. */
export const deckOf = (state: State, holder: string): Card[] =>
  cardsHeldBy(state, holder).filter((card) => !showsHidden(state, card));

export const cardsShowing = (state: State, holder: string, subject: string): Card[] =>
  cards.of(state).where('holderAndSubject', inHandOf(holder, subject));

export const memoriesOf = (state: State, character: string): readonly Memory[] =>
  memories.find(state, character) ?? [];

export const findMemory = (state: State, character: string, id: string): Memory | undefined =>
  memoriesOf(state, character).find(({ card }) => card === id);

export const hasFaded = (state: State, { fadesAt }: Card): boolean =>
  fadesAt !== null && fadesAt <= gameTime(state);

export const pictureOf = ({ kind, subject, place }: Picture): Picture => ({ kind, subject, place });

export const pictured = (card: Card) => ({ card: card.id, ...pictureOf(card) });

export function readPicture(
  { kind = 'trump', subject, place }: { kind?: CardKind; subject?: string; place?: string },
  checkSubject: (id: string) => void,
): Picture {
  if ((subject === undefined) === (place === undefined))
    needsOneOf(['subject', 'place'], 'or place must be given, but not both');
  if (subject !== undefined) checkSubject(subject);
  else if (kind === 'of-unpowered') badField('place', 'cannot be the subject of a Trump of the unpowered');
  return { kind, subject: subject ?? null, place: place ?? null };
}

const MAX_CARDS = 5000;

/**
 * A default id comes from `seq`, since one made from the subject would tell outsiders who holds what. A memorised card
 * keeps its id after it is destroyed, but a painter is refused only for their own memory, as others' are secret.
 */
export function newCardId(context: CommandContext, id: string | undefined, painter?: string): string {
  const { state, seq, rules } = context;
  const isRemembered = (card: string) =>
    painter !== undefined && rules.has(reusableCardIds)
      ? !!findMemory(state, painter, card)
      : memories.of(state).countWhere('card', card) > 0;
  return checkInSecret(context, GM_ONLY, () => {
    if (cards.of(state).size >= MAX_CARDS)
      refuse('too-many-cards', `A campaign has at most ${MAX_CARDS} Trumps. Destroy some first.`);
    return newId('card', { id }, seq, (taken) => isRemembered(taken) || !!findCard(state, taken));
  });
}
