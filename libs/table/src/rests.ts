import {
  aside,
  changeAll,
  command,
  CommandInput,
  hitPointRulesOf,
  type Keyed,
  listed,
  lookup,
  oneOf,
  ReasonField,
  RequiredField,
} from '@ledger/rulebook';
import { z } from 'zod';
import { reasoned } from './characters/events.js';
import { CharacterField, CharactersField, controllerOfAll, targetsOf } from './characters/targets.js';
import { hitPointsHealed } from './hit-points/events.js';
import { surplusHealing } from './rule-changes.js';
import { byKey } from './sheets/keys.js';
import { changeCharacter, type Character, sheetAudience, table } from './state.js';

const REST_KINDS = ['short', 'long'] as const;
type RestKind = (typeof REST_KINDS)[number];

const Regained = z.strictObject({ name: z.string(), amount: z.int() });

export const characterRested = table.event({
  type: 'character.rested',
  summary:
    'A character rests. One event holds all that is refilled, since a stub for each would tell what an NPC has',
  shape: z.strictObject({
    ...reasoned,
    kind: z.enum(REST_KINDS),
    resources: z.record(z.string(), Regained).describe('What each resource regained, by its key'),
    heals: z.literal(true).optional().describe('There if it restores all hit points'),
  }),
  addedFields: { heals: { by: surplusHealing } },
  text({ character, kind, resources, reason }, names) {
    const regained = listed(byKey(resources).map(([, { name, amount }]) => `${amount} ${name}`));
    return `${names.character(character)} takes a ${kind} rest${regained && `, which restores ${regained}`}${aside(reason)}`;
  },
  evolve: (state, { character, resources: regained }) =>
    changeCharacter(state, character, ({ resources }) => ({
      resources: changeAll(resources, ({ current }, key) => ({
        current: current + (lookup(regained, key)?.amount ?? 0),
      })),
    })),
});

function dueTo({ resources }: Character, kind: RestKind): Keyed<z.infer<typeof Regained>> {
  return Object.fromEntries(
    byKey(resources).flatMap(([key, { name, current, max, refills }]) => {
      const isDue = refills === 'short-rest' || (refills === 'long-rest' && kind === 'long');
      return isDue && max !== null && current < max ? [[key, { name, amount: max - current }]] : [];
    }),
  );
}

class RestInput extends CommandInput {
  @CharacterField() character?: string;
  @CharactersField() characters?: readonly string[];
  @RequiredField(oneOf(REST_KINDS), 'A long rest also refills what a short one does, and restores hit points')
  kind!: RestKind;
  @ReasonField reason?: string;
}

export const rest = command({
  name: 'character.rest',
  summary: 'Rest, and refill the resources that are due',
  audit: 'gain',
  input: RestInput,
  sender: controllerOfAll,
  retractable: true,
  decide(input, context) {
    const { kind, reason = null } = input;
    const heals = (kind === 'long' && hitPointRulesOf(context.state).longRestHeals) || undefined;
    for (const who of targetsOf(input, context)) {
      const [character, audience] = [who.id, sheetAudience(who)];
      context.emit(
        characterRested,
        { character, kind, resources: dueTo(who, kind), heals, reason },
        audience,
      );
      if (!heals) continue;
      const amount = who.hitPoints ? who.hitPoints.max - who.hitPoints.current : 0;
      if (amount > 0) context.emit(hitPointsHealed, { character, amount, reason: 'a long rest' }, audience);
      // An unhurt NPC gets a blank event in place of the healing, so that players cannot tell by counting events.
      else if (who.kind === 'npc') context.pad(1, audience);
    }
  },
});
