import {
  CharacterId,
  type CommandContext,
  event,
  GM_ONLY,
  gmAndPlayersOf,
  Id,
  type Modifier,
  sumOf,
  z,
} from '@ledger/rules';
import { D20, winsUnseen } from '../d20/rolls.js';
import { houseRules } from '../house-rules.js';
import { facesLookAlike } from '../rule-changes.js';
import { bonusOf } from '../sheets/state.js';
import { modeChanged } from './events.js';
import { audienceOf, type Contact, contacts, type Mode } from './state.js';

/** A secret opposed roll emits two rolls and a tie-break. Where none is made, as many blanks stand in for them. */
export const OPPOSED_EVENTS = 3;

interface Roller {
  readonly purpose: string;
  readonly character: string;
  readonly modifiers: readonly Modifier[];
}

/** Asks for an opposed roll that only the GM sees. Returns a function that says whether the first side wins. */
export function askSecretContest(context: CommandContext, one: Roller, other: Roller): () => boolean {
  const ask = ({ purpose, character, modifiers }: Roller) => {
    const d20 = context.dice(purpose, D20, { gmOnly: true });
    return () => ({
      total: d20.roll({ character, modifiers, audience: GM_ONLY }).total,
      modifier: sumOf(modifiers),
    });
  };
  const [rollOne, rollOther] = [ask(one), ask(other)];
  const coin = context.dice('tie-break', '1d2', { gmOnly: true });
  return () => winsUnseen(context, coin, rollOne(), rollOther(), GM_ONLY);
}

const faced = { contact: Id, subject: CharacterId, face: CharacterId };

export const faceJudged = contacts.event({
  type: 'trump.face-judged',
  summary: "Whose face the one called sees, which may be the caller's own; for the GM",
  shape: z.strictObject({ ...faced, caller: CharacterId }),
  minor: true,
  text: ({ subject, caller, face }, names) =>
    `${names.character(subject)} ${face === caller ? 'knows' : 'takes'} ${names.character(caller)}${
      face === caller ? ' by sight' : ` for ${names.character(face)}`
    }`,
  evolve: (state, { contact, face }) => state.change(contact, () => ({ face })),
});

const HAPPENINGS = {
  answered: 'comes face to face with',
  normal: 'is in plain contact with',
  quiet: 'is in quiet contact with',
  latent: 'is in latent contact with',
  'hand-offered': 'sees a hand held out in the contact with',
  'hand-withdrawn': 'sees a hand drawn back in the contact with',
  ended: 'is no longer in contact with',
};
type Happening = keyof typeof HAPPENINGS;

export const contactSeen = event({
  type: 'trump.contact-seen',
  summary: 'What happens in a contact as the one called knows it, who sees a face that may be false',
  shape: z.strictObject({ ...faced, what: z.enum(Object.keys(HAPPENINGS) as Happening[]) }),
  text: ({ subject, face, what }, names) =>
    `${names.character(subject)} ${HAPPENINGS[what]} ${names.character(face)}`,
});

export const faceShown = contacts.event({
  type: 'trump.face-shown',
  summary: "A contest, a gate or a passage shows the caller's true face",
  shape: z.strictObject({ ...faced, caller: CharacterId }),
  text: ({ subject, caller, face }, names) =>
    face === caller
      ? `${names.character(subject)} is now sure of ${names.character(caller)}`
      : `The face of ${names.character(face)} falls away, and ${names.character(subject)} sees ${names.character(caller)}`,
  evolve: (state, { contact }) => state.change(contact, () => ({ face: null })),
});

/**
 * Asks for the dice of a caller's Disguise. Returns a function that rolls them and gives the face that the one called
 * sees. Before rules version 3 that is `null` for an ordinary call, whose two sides shared their events.
 */
export function askFace(context: CommandContext, contact: Contact, subject: string): () => string | null {
  const { id, caller, appearance, disguiseAs, disguiseHolds } = contact;
  const hidesFaces = context.rules.has(facesLookAlike) || houseRules.of(context.state).hideFalseFaces;
  if (appearance === null && !hidesFaces) return () => null;
  const disguising = [bonusOf(context.state, caller, 'disguise')];
  const spotting = [bonusOf(context.state, subject, 'spot')];
  const roll =
    appearance === 'disguise'
      ? askSecretContest(
          context,
          { purpose: 'disguise', character: caller, modifiers: disguising },
          { purpose: 'spot', character: subject, modifiers: spotting },
        )
      : undefined;
  return () => {
    if (!roll) context.pad(OPPOSED_EVENTS);
    const convinces = roll?.() ?? appearance === 'magic';
    const face = convinces && disguiseHolds && disguiseAs !== null ? disguiseAs : caller;
    context.emit(faceJudged, { contact: id, caller, subject, face }, GM_ONLY);
    return face;
  };
}

/** While a face may be false, the real events are sealed from the one called. This gives them their own version. */
export function tellTheCalled(
  context: CommandContext,
  { id, subject, face }: Contact,
  what: Happening,
): void {
  if (face !== null && subject !== null)
    context.emit(contactSeen, { contact: id, subject, face, what }, gmAndPlayersOf(subject));
}

export function changeMode(context: CommandContext, contact: Contact, character: string, mode: Mode): void {
  context.emit(modeChanged, { contact: contact.id, character, mode }, audienceOf(contact));
  tellTheCalled(context, contact, mode);
}

/** Ends any false face, and returns the updated contact. */
export function showTrueFace(context: CommandContext, contact: Contact): Contact {
  const { id, caller, subject, face } = contact;
  if (face === null || subject === null) return contact;
  context.emit(faceShown, { contact: id, caller, subject, face }, gmAndPlayersOf(caller, subject));
  return { ...contact, face: null };
}
