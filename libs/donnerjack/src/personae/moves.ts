import { type CommandContext, refuse, type State } from '@ledger/rules';
import { type Actor, calledById } from '../actors.js';
import { nameOf } from '../aions/state.js';
import { personaLost, personaMoved } from './events.js';
import { type Persona, personaOf } from './state.js';

export const REFUSALS = ['persona-not-dormant', 'persona-not-owned'] as const;

const STATUS_IN = { aion: 'dormant', avatar: 'manifest', proge: 'haqued' } as const;

/** A god's primary form, where its dormant Personae lie. */
export const primaryForm = (aion: string): Actor => ({ id: aion, form: { kind: 'aion', aion, name: null } });

export function moveInto(
  context: CommandContext,
  persona: Persona,
  { id, form }: Actor,
  reason: string | null = null,
): void {
  context.emit(personaMoved, {
    persona: persona.id,
    name: persona.name,
    character: form.aion,
    status: STATUS_IN[form.kind],
    host: form.name === null ? null : { id, name: form.name },
    reason,
  });
}

export function lose(
  context: CommandContext,
  { id, name, owner }: Persona,
  reason: string | null = null,
): void {
  const character = owner ?? refuse('persona-lost', `${name} is already lost.`);
  context.emit(personaLost, { persona: id, name, character, reason });
}

export function ownPersona(state: State, aion: string, id: string): Persona {
  const persona = personaOf(state, id);
  if (persona.owner !== aion)
    refuse('persona-not-owned', `${persona.name} is not a Persona of ${nameOf(state, aion)}.`);
  return persona;
}

export function dormantPersona(state: State, aion: string, id: string): Persona {
  const persona = ownPersona(state, aion, id);
  if (persona.status !== 'dormant') {
    refuse(
      'persona-not-dormant',
      `${persona.name} is ${persona.status} in ${calledById(state, persona.host)}, and a Persona has one place at a time. Unhaque it first.`,
    );
  }
  return persona;
}
