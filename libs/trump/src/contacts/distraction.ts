import { type Audience, type Data, EVERYONE, Id, type Modifier, type State, z } from '@ledger/rules';
import { contestsOf, type Focus } from '../conflict/state.js';
import { modifier } from '../d20/rolls.js';
import { audienceOfSide, type Contact, contactsOf } from './state.js';

export const Columns = z
  .strictObject({
    physical: z.int(),
    armorClass: z.int(),
    reflex: z.int(),
    will: z.int().describe('On Will saves, not on Trump rolls'),
    trump: z.int(),
    fiveFootStepsOnly: z.boolean(),
    losesDexterityAndDodge: z.boolean(),
  })
  .meta({ id: 'TrumpPenaltyColumns' });
type Columns = Data<typeof Columns>;

const CAUSES = ['contact', 'trump-focus', 'physical-focus', 'resisting', 'dominated', 'maintaining'] as const;

export const Penalty = z
  .strictObject({ cause: z.enum(CAUSES), contact: Id.nullable(), contest: Id.nullable(), ...Columns.shape })
  .meta({ id: 'TrumpPenalty' });
type Penalty = Data<typeof Penalty>;

const row = (physical: number, will: number, trump: number): Columns => ({
  physical,
  armorClass: physical,
  reflex: physical,
  will,
  trump,
  fiveFootStepsOnly: false,
  losesDexterityAndDodge: false,
});

const RESISTING = -1;

const ROWS: Readonly<Record<Penalty['cause'], Columns>> = {
  contact: row(-2, -2, 0),
  'trump-focus': { ...row(-3, 0, 0), fiveFootStepsOnly: true },
  'physical-focus': row(-2, -2, -2),
  maintaining: { ...row(-3, 0, 0), fiveFootStepsOnly: true },
  resisting: row(RESISTING, 0, 0),
  dominated: { ...row(0, 0, 0), armorClass: -4, losesDexterityAndDodge: true },
};

export const focusIn = (contact: Contact | undefined, character: string): Focus =>
  contact?.physicallyFocused.includes(character) ? 'physical' : 'trump';

function causesIn(contact: Contact, character: string): Penalty['cause'][] {
  const { level, mode, keeper, conflict, dominator } = contact;
  const focus = `${focusIn(contact, character)}-focus` as const;
  if (level === 'ringing') return contact.callerHasFocus ? [focus] : [];
  if (mode === 'latent' || (mode === 'quiet' && keeper !== character)) return [];
  if (!conflict) return ['contact'];
  const causes: Penalty['cause'][] = [focus];
  if (contact.maintainingInBattle.includes(character)) causes.push('maintaining');
  if (dominator !== null && dominator !== character) causes.push('dominated');
  return causes;
}

/** Every penalty on a character, each with those who may know its cause. */
export function penaltiesOf(state: State, character: string): { penalty: Penalty; audience: Audience }[] {
  const fromContacts = contactsOf(state, character).flatMap((contact) =>
    causesIn(contact, character).map((cause) => ({
      penalty: { cause, contact: contact.id, contest: null, ...ROWS[cause] },
      audience: audienceOfSide(contact, character),
    })),
  );
  const fromContests = contestsOf(state, character).flatMap(({ id, action, attacker, defender, focus }) => {
    const attacks = attacker === character && (action === 'force-contact' || action === 'jam');
    if (!attacks && !(defender === character && action === 'force-contact')) return [];
    const cause = attacks ? (`${focus}-focus` as const) : 'resisting';
    return {
      penalty: { cause, contact: null, contest: id, ...ROWS[cause] } as const,
      audience: EVERYONE as Audience,
    };
  });
  return [...fromContacts, ...fromContests];
}

/** Distractions do not stack: the worst in each column applies. Domination is no distraction, and comes on top. */
export function inForce(penalties: readonly Penalty[]): Columns {
  const worst = (column: 'physical' | 'will' | 'trump') =>
    Math.min(0, ...penalties.map((one) => one[column]));
  const dominated = penalties.some(({ cause }) => cause === 'dominated');
  return {
    ...row(worst('physical'), worst('will'), worst('trump')),
    armorClass: worst('physical') + (dominated ? ROWS.dominated.armorClass : 0),
    fiveFootStepsOnly: penalties.some(({ fiveFootStepsOnly }) => fiveFootStepsOnly),
    losesDexterityAndDodge: dominated,
  };
}

interface Choices {
  /** The focus chosen for this roll, which replaces the one held in `contact`. */
  readonly focus?: Focus;
  readonly contact?: string;
  readonly resistingWithMind?: boolean;
  /** For the odds, which count only the penalties that the asker may know of. */
  readonly sees?: ((audience: Audience) => boolean) | undefined;
}

/** What distraction takes from a Trump roll. A peaceful contact takes nothing, so no public roll betrays one. */
export function trumpDistraction(state: State, character: string, choices: Choices = {}): Modifier[] {
  const standing = penaltiesOf(state, character)
    .filter(({ audience }) => choices.sees?.(audience) ?? true)
    .map(({ penalty }) => penalty)
    .filter(({ contact }) => choices.focus === undefined || contact !== choices.contact);
  const worst = Math.min(inForce(standing).trump, ROWS[`${choices.focus ?? 'trump'}-focus`].trump);
  if (worst < 0) return modifier('physical focus', worst);
  return modifier('resisting', choices.resistingWithMind ? RESISTING : 0);
}

export const physicalDistraction = (state: State, character: string): Modifier[] =>
  modifier('distracted', inForce(penaltiesOf(state, character).map(({ penalty }) => penalty)).physical);
