import {
  badField,
  characterId,
  command,
  id,
  type Kind,
  line,
  name,
  Needs,
  newId,
  oneOf,
  orNull,
  type Play,
  ReasonInput,
  refuse,
  Takes,
  theGm,
  type World,
} from '@ledger/rulebook';
import { CharacterInput, controllerOf } from '@ledger/table';
import { actorOf, called } from '../actors.js';
import { enrol } from '../aions/enrolment.js';
import { payFromHoard } from '../aions/hoard.js';
import { livingAion } from '../aions/state.js';
import { checkNotAtAuction } from '../auctions/state.js';
import { personaId } from '../inputs.js';
import { personaAmended, personaDestroyed, personaGained, personaTransferred } from './events.js';
import { lose, moveInto, ownPersona, primaryForm } from './moves.js';
import {
  findPersona,
  type Persona,
  personae,
  personaOf,
  type PersonaStatus,
  STATUSES,
  type Tier,
  TIERS,
} from './state.js';

const PRICES: Readonly<Record<Tier, number>> = { greater: 25, lesser: 15, demi: 10 };
const MAX_PERSONAE = 500;

const text = line();

/** With or without its scheme, as people write addresses. Other schemes are kept from clients that make links. */
const webPage: Kind = {
  ...text,
  fault: (value) =>
    text.fault(value) ??
    (/^(?:https?:\/\/\S+|[^\s:/]+(?::\d+)?(?:\/\S*)?)$/i.test(String(value))
      ? undefined
      : 'must be the address of a web page, such as www.example.com or https://example.com/sky'),
};

class NewPersonaInput extends CharacterInput {
  @Takes(id, 'Derived from the name if left out') id?: string;
  @Needs(name, "The Persona's name") name!: string;
  @Takes(webPage, 'The web page that it is') url?: string;
}

class GrantInput extends NewPersonaInput {
  @Takes(oneOf(TIERS), 'How great it is') tier?: Tier;
}

class BuyInput extends NewPersonaInput {
  @Needs(oneOf(TIERS), 'greater costs 25 points, lesser 15 and demi 10') tier!: Tier;
}

function gain(play: Play, input: GrantInput, price: number | null): void {
  const { character, name, url = null, tier = null } = input;
  livingAion(play.world, character);
  if (Object.keys(personae.of(play.world)).length >= MAX_PERSONAE) {
    refuse(
      'too-many-personae',
      `A campaign has at most ${MAX_PERSONAE} Personae. The GM can destroy one with donnerjack.place-persona.`,
    );
  }
  const persona = newId('persona', input, play.seq, (id) => !!findPersona(play.world, id));
  play.emit(personaGained, { persona, character, name, url, tier, price });
}

export const grantPersona = command({
  name: 'donnerjack.grant-persona',
  summary: 'Give an aion a new Persona, dormant on Mount Meru',
  input: GrantInput,
  sender: theGm,
  decide(input, play) {
    enrol(play, input.character);
    gain(play, input, null);
  },
});

export const buyPersona = command({
  name: 'donnerjack.buy-persona',
  summary: "Buy a new Persona from the hoard, at its tier's price",
  input: BuyInput,
  sender: controllerOf('character'),
  retractable: true,
  decide(input, play) {
    gain(play, input, PRICES[input.tier]);
    payFromHoard(play, input.character, PRICES[input.tier], `the Persona ${input.name}`);
  },
});

class PersonaInput extends ReasonInput {
  @Needs(personaId, 'The Persona') persona!: string;
}

class AmendInput extends PersonaInput {
  @Takes(name, 'A new name') name?: string;
  @Takes(orNull(webPage), 'A new page, or null for none') url?: string | null;
  @Takes(orNull(oneOf(TIERS)), 'A new tier, or null for none') tier?: Tier | null;
}

export const amendPersona = command({
  name: 'donnerjack.amend-persona',
  summary: "Correct a Persona's name, page or tier",
  input: AmendInput,
  sender: theGm,
  decide(input, play) {
    if ([input.name, input.url, input.tier].every((field) => field === undefined))
      badField('name', 'or a url or a tier must be given');
    const was = personaOf(play.world, input.persona);
    const { persona, name = was.name, url = was.url, tier = was.tier, reason = null } = input;
    play.emit(personaAmended, { persona, name, url, tier, reason });
  },
});

function unauctioned(world: World, id: string): Persona {
  const persona = personaOf(world, id);
  checkNotAtAuction(world, persona);
  return persona;
}

class TransferInput extends PersonaInput {
  @Needs(characterId, 'Its new owner') character!: string;
}

export const transferPersona = command({
  name: 'donnerjack.transfer-persona',
  summary: 'Hand a Persona, owned or lost, to an aion without an auction',
  input: TransferInput,
  sender: theGm,
  decide({ persona, character, reason = null }, play) {
    const { name, owner } = unauctioned(play.world, persona);
    if (owner === character) refuse('already-owned', `${name} is theirs already.`);
    enrol(play, character);
    livingAion(play.world, character);
    play.emit(personaTransferred, { persona, name, character, how: 'transferred', price: null, reason });
  },
});

class PlaceInput extends PersonaInput {
  @Needs(oneOf(STATUSES), 'What it should be') status!: PersonaStatus;
  @Takes(id, 'The avatar that it is manifest in, or the proge that it is haqued into') host?: string;
}

export const placePersona = command({
  name: 'donnerjack.place-persona',
  summary: 'Correct where a Persona is, at once: dormant, in an avatar or a proge, lost or destroyed',
  input: PlaceInput,
  sender: theGm,
  decide({ persona: id, status, host, reason = null }, play) {
    const kind = status === 'manifest' ? 'avatar' : status === 'haqued' ? 'proge' : undefined;
    if (kind && host === undefined) badField('host', `must name the ${kind}`);
    if (!kind && host !== undefined) badField('host', 'is only for a manifest or a haqued Persona');
    const persona = unauctioned(play.world, id);
    if (status === 'destroyed') play.emit(personaDestroyed, { persona: id, name: persona.name, reason });
    else if (status === 'lost') lose(play, persona, reason);
    else {
      const owner =
        persona.owner ??
        refuse('persona-lost', `${persona.name} is lost. Give it an owner with donnerjack.transfer-persona.`);
      const into = host === undefined ? primaryForm(owner) : actorOf(play.world, host, kind);
      if (kind && into.form.kind !== kind)
        refuse('wrong-host', `${called(play.world, into.form)} is no ${kind}.`);
      moveInto(play, ownPersona(play.world, into.form.aion, id), into, reason);
    }
  },
});
