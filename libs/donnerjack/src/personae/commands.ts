import {
  badField,
  characterId,
  CharacterInput,
  characterOf,
  command,
  type CommandContext,
  controllerOf,
  type FieldType,
  findHidden,
  fits,
  id,
  line,
  name,
  oneOf,
  OptionalField,
  orNull,
  ReasonInput,
  refuse,
  RequiredField,
  type State,
  theGm,
  Title,
  unusedIf,
} from '@ledger/rules';
import { actorOf, called } from '../actors.js';
import { ensureAion } from '../aions/enrolment.js';
import { preparePayment } from '../aions/hoard.js';
import { godsAudience, livingAionFor } from '../aions/state.js';
import { checkNotAtAuction } from '../auctions/state.js';
import { avatarOrProgeId, personaId } from '../choices.js';
import { newName } from '../naming.js';
import { checkMayBuy } from '../ticks/peace.js';
import { personaAmended, personaDestroyed, personaGained, personaTransferred } from './events.js';
import { lose, moveInto, ownPersona, primaryForm } from './moves.js';
import {
  findPersona,
  type Persona,
  personae,
  personaeOf,
  personaOf,
  type PersonaStatus,
  STATUSES,
  type Tier,
  TIERS,
} from './state.js';

export const REFUSALS = ['already-owned', 'persona-lost', 'too-many-personae', 'wrong-host'] as const;

const PRICES: Readonly<Record<Tier, number>> = { greater: 25, lesser: 15, demi: 10 };
const MAX_PERSONAE = 10_000;
/** Death's claim loses all of a god's Personae in one entry, which holds at most 1,000 events. */
const MAX_PERSONAE_EACH = 500;

const text = line();

/** A web address, with or without `http(s)://`. Other schemes are refused, since clients turn these into links. */
const webPage: FieldType = {
  ...text,
  validate: (value) =>
    text.validate(value) ??
    (/^(?:https?:\/\/\S+|[^\s:/]+(?::\d+)?(?:\/\S*)?)$/i.test(String(value))
      ? undefined
      : 'must be the address of a web page, such as www.example.com or https://example.com/sky'),
};

class NewPersonaInput extends CharacterInput {
  @OptionalField(id, 'Derived from the name if left out') id?: string;
  @RequiredField(name, "The Persona's name") name!: string;
  @Title('Web page')
  @OptionalField(webPage, 'The web page that it is')
  url?: string;
}

class GrantInput extends NewPersonaInput {
  @OptionalField(oneOf(TIERS), 'How great it is') tier?: Tier;
}

class BuyInput extends NewPersonaInput {
  @RequiredField(
    oneOf(TIERS),
    `Greater costs ${PRICES.greater} points, lesser ${PRICES.lesser} and demi ${PRICES.demi}`,
  )
  tier!: Tier;
}

function checkCanOwnMore(context: CommandContext, character: string) {
  livingAionFor(context, character);
  if (personae.of(context.state).countWhere('owner', character) >= MAX_PERSONAE_EACH)
    refuse('too-many-personae', `An aion has at most ${MAX_PERSONAE_EACH} Personae.`);
}

function gain(context: CommandContext, input: GrantInput, price: number | null) {
  const { character, name, url = null, tier = null } = input;
  checkCanOwnMore(context, character);
  if (personae.of(context.state).size >= MAX_PERSONAE) {
    refuse(
      'too-many-personae',
      `A campaign has at most ${MAX_PERSONAE} Personae. The GM can destroy one with donnerjack.place-persona.`,
    );
  }
  const { state } = context;
  const { id: persona, alias } = newName(context, 'persona', {
    wanted: input,
    isTaken: (id) => !!findPersona(state, id),
    secretAmong: findHidden(state, character) && personaeOf(state, character),
  });
  context.emit(personaGained, { persona, alias, character, name, url, tier, price });
}

export const grantPersona = command({
  name: 'donnerjack.grant-persona',
  summary: 'Give an aion a new Persona, dormant on Mount Meru',
  audit: 'gain',
  input: GrantInput,
  sender: theGm,
  decide(input, context) {
    ensureAion(context, input.character);
    gain(context, input, null);
  },
});

export const buyPersona = command({
  name: 'donnerjack.buy-persona',
  summary: "Buy a new Persona from the hoard, at its tier's price",
  input: BuyInput,
  sender: controllerOf('character'),
  retractable: true,
  decide(input, context) {
    checkMayBuy(context, 'A Persona');
    const pay = preparePayment(context, input.character, PRICES[input.tier]);
    gain(context, input, PRICES[input.tier]);
    pay(`the Persona ${input.name}`);
  },
});

class PersonaInput extends ReasonInput {
  @RequiredField(personaId, 'The Persona') persona!: string;
}

class AmendInput extends PersonaInput {
  @OptionalField(name, 'A new name') name?: string;
  @Title('Web page')
  @OptionalField(orNull(webPage), 'A new page, or null')
  url?: string | null;
  @OptionalField(orNull(oneOf(TIERS)), 'A new tier, or null') tier?: Tier | null;
}

export const amendPersona = command({
  name: 'donnerjack.amend-persona',
  summary: "Correct a Persona's name, page or tier",
  audit: 'correction',
  input: AmendInput,
  sender: theGm,
  decide(input, context) {
    if ([input.name, input.url, input.tier].every((field) => field === undefined))
      badField('name', 'or a web page or a tier must be given');
    const was = personaOf(context.state, input.persona);
    const { persona, name = was.name, url = was.url, tier = was.tier, reason = null } = input;
    context.emit(
      personaAmended,
      { persona, name, url, tier, reason },
      godsAudience(context.state, was.owner),
    );
  },
});

/** A Persona that the GM may move or destroy in public: its owner is not hidden, and it is not at auction. */
function unauctioned(state: State, id: string): Persona {
  const persona = personaOf(state, id);
  if (persona.owner !== null) characterOf(state, persona.owner);
  checkNotAtAuction(state, persona);
  return persona;
}

class TransferInput extends PersonaInput {
  @RequiredField(characterId, 'Its new owner') character!: string;
}

export const transferPersona = command({
  name: 'donnerjack.transfer-persona',
  summary: 'Hand a Persona, owned or lost, to an aion without an auction',
  audit: 'correction',
  input: TransferInput,
  sender: theGm,
  decide({ persona, character, reason = null }, context) {
    const { name, owner } = unauctioned(context.state, persona);
    if (owner === character) refuse('already-owned', `${name} is theirs already.`);
    characterOf(context.state, character);
    ensureAion(context, character);
    checkCanOwnMore(context, character);
    context.emit(personaTransferred, { persona, name, character, how: 'transferred', price: null, reason });
  },
});

const hostId = unusedIf(
  avatarOrProgeId,
  ({ status }) => !fits(status, 'manifest', 'haqued') && 'is only for a manifest or a haqued Persona',
);

class PlaceInput extends PersonaInput {
  @RequiredField(oneOf(STATUSES), 'What it should be') status!: PersonaStatus;
  @Title('Avatar or proge')
  @OptionalField(hostId, 'The avatar that it is manifest in, or the proge that it is haqued into')
  host?: string;
}

export const placePersona = command({
  name: 'donnerjack.place-persona',
  summary: 'Correct where a Persona is, at once: dormant, in an avatar or a proge, lost or destroyed',
  audit: 'correction',
  input: PlaceInput,
  sender: theGm,
  decide({ persona: id, status, host, reason = null }, context) {
    const kind = status === 'manifest' ? 'avatar' : status === 'haqued' ? 'proge' : undefined;
    if (kind && host === undefined) badField('host', `must name the ${kind}`);
    const persona = unauctioned(context.state, id);
    if (status === 'destroyed') context.emit(personaDestroyed, { persona: id, name: persona.name, reason });
    else if (status === 'lost') lose(context, persona, reason);
    else {
      const owner =
        persona.owner ??
        refuse('persona-lost', `${persona.name} is lost. Give it an owner with donnerjack.transfer-persona.`);
      const into = host === undefined ? primaryForm(owner) : actorOf(context.state, host, kind);
      if (kind && into.form.kind !== kind)
        refuse('wrong-host', `${called(context.state, into.form)} is no ${kind}.`);
      moveInto(context, ownPersona(context.state, into.form.aion, id), into, reason);
    }
  },
});
