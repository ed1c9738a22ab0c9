import {
  anyCharacter,
  type Character,
  CharacterId,
  characterRested,
  type CommandContext,
  isEventOf,
  type Keyed,
  lookup,
  OptionalField,
  put,
  reaction,
  refuse,
  rest,
  settings,
  sheet,
  sheetAudience,
  slice,
  type State,
  whole,
  without,
  z,
} from 'campaign-ledger/rules';

export const REFUSALS = ['out-of-breath'] as const;

class HouseRulesInput {
  @OptionalField(whole(1, 9), 'The Breath of a rested wrecker; 3 by default') breath?: number;
}

export const houseRules = settings('lowtide', HouseRulesInput, { breath: 3 });

/** How much Breath each character has spent since they last rested. */
const spending = slice<Keyed<number>>('lowtide.breath', {});

const spentBy = (state: State, character: string) => lookup(spending.of(state), character) ?? 0;

const breathOf = (state: State, character: string) =>
  Math.max(houseRules.of(state).breath - spentBy(state, character), 0);

export const breathSpent = spending.event({
  type: 'lowtide.breath-spent',
  summary: 'A wrecker spends Breath',
  shape: z.strictObject({ character: CharacterId, amount: z.int() }),
  text: ({ character, amount }, names) => `${names.character(character)} spends ${amount} Breath`,
  evolve: (all, { character, amount }) => put(all, character, (lookup(all, character) ?? 0) + amount),
});

export const breathCaught = spending.event({
  type: 'lowtide.breath-caught',
  summary: 'A wrecker has all their Breath again',
  shape: z.strictObject({ character: CharacterId }),
  text: ({ character }, names) => `${names.character(character)} catches their breath`,
  evolve: (all, { character }) => without(all, character),
});

/** It may refuse, so it comes before any roll. An NPC's Breath is as secret as its sheet. */
export function spendBreath(context: CommandContext, wrecker: Character, amount: number): void {
  const { id, label } = wrecker;
  const left = breathOf(context.state, id);
  if (amount > left) refuse('out-of-breath', `${label} has ${left} Breath, and needs ${amount}.`);
  context.quote('cost', `${amount} of ${label}'s ${left} Breath`);
  context.emit(breathSpent, { character: id, amount }, sheetAudience(wrecker));
}

export const catchBreath = reaction(rest, (_input, context) => (events) => {
  for (const event of events) {
    if (!isEventOf(characterRested, event)) continue;
    const wrecker = anyCharacter(context.state, event.data.character);
    if (spentBy(context.state, wrecker.id) > 0)
      context.emit(breathCaught, { character: wrecker.id }, sheetAudience(wrecker));
  }
});

export const wreckerSheet = sheet({
  shape: z.strictObject({ breath: z.int() }),
  show: (character, { state }) => ({ breath: breathOf(state, character) }),
});
