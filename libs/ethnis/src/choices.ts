import {
  awaited,
  type AwaitedCommand,
  type ChoiceContext,
  fits,
  id,
  idIn,
  isolate,
  isResponsibleFor,
  itemChoices,
  type Keyed,
  knownCharacters,
  name,
  sheetAudience,
  shownItems,
  withChoices,
  withSuggestions,
  words,
} from '@ledger/rules';
import { cardName, inRankOrder } from './cards/cards.js';
import { card } from './cards/spelling.js';
import { deckViews } from './decks/view.js';
import { obstacleViews } from './obstacles/view.js';
import { sheetOf } from './sheets/state.js';
import { trialViews } from './trials/view.js';

const shownDecks = shownItems(deckViews);
const shownObstacles = shownItems(obstacleViews);
const shownTrials = shownItems(trialViews);

/** The sheet of the character that the input names. If it names none, every sheet that the viewer may read. */
const sheets = (context: ChoiceContext, { character }: Keyed<unknown>) =>
  knownCharacters(context)
    .filter((one) => fits(character, one.id) && context.sees(sheetAudience(one)))
    .map((one) => sheetOf(context.state, one.id));

export const skillName = withSuggestions(name, (context, input, field) =>
  words(sheets(context, field === 'skills' ? {} : input).flatMap(({ skills }) => Object.keys(skills))),
);

export const abilityName = withChoices(name, (context, input) =>
  sheets(context, input).flatMap(({ abilities }) =>
    abilities.map((one) => ({ value: one.id, label: one.name })),
  ),
);

export const handCard = withChoices(card, (context, { character }) => {
  const cards = shownDecks(context).flatMap((deck) => (fits(character, deck.id) && deck.hand.cards) || []);
  return inRankOrder(cards).map((value) => ({
    value,
    label: cardName(value).replace(/^the ./, (start) => start.slice(-1).toUpperCase()),
  }));
});

export const unseenFactor = withChoices(name, (context, { obstacle }) =>
  words(
    shownObstacles(context)
      .filter((one) => fits(obstacle, one.id))
      .flatMap(({ factors }) => factors.filter(({ unseen }) => unseen).map(({ reason }) => reason)),
  ),
);

/** Any text, with the NPCs suggested: each by its name, unless that could mean someone else. */
export const sourceName = withSuggestions({ ...name, mayNameCharacter: true }, (context) => {
  const known = knownCharacters(context);
  const uses = new Map<string, number>();
  for (const text of known.flatMap((one) => [...new Set([one.id, one.name.toLowerCase()])]))
    uses.set(text, (uses.get(text) ?? 0) + 1);
  return known
    .filter(({ kind, retired }) => kind === 'npc' && !retired)
    .map((npc) => ({
      value: uses.get(npc.name.toLowerCase()) === 1 ? npc.name : npc.id,
      label: context.names.character(npc.id),
    }));
});

/** A character's open Checks and Saves. Several are numbered, since two may be alike in all else. */
export const pendingId = withChoices(id, (context, { character }) => {
  const open = shownTrials(context).flatMap(({ pending }) =>
    pending.filter((one) => fits(character, one.character)),
  );
  return open.map(({ id: value, kind, against, skill, description }, index) => {
    const aim = against ? context.names.character(against) : kind === 'save' && 'something unseen';
    const title = [
      skill && isolate(skill),
      kind === 'save' ? 'Save' : 'Check',
      open.length > 1 && index + 1,
      aim && `against ${aim}`,
    ];
    return {
      value,
      label: title.filter(Boolean).join(' ') + (description ? `: ${isolate(description)}` : ''),
    };
  });
});

/** Antes, turns and Saves wait for their characters' players. Targets and the Upkeep wait for the Narrator. */
export const awaitedPlays = awaited((context) =>
  shownTrials(context).flatMap(({ id: trial, yetToAnte, turn, pending, phase }): AwaitedCommand[] => {
    const awaiting = (what: string, command: string) =>
      pending
        .filter(({ awaits }) => awaits === what)
        .map((one) => ({ command, input: { character: one.character, pending: one.id } }));
    const plays = [
      ...yetToAnte.map((character) => ({ command: 'ethnis.ante', input: { character } })),
      ...(turn === null ? [] : [{ command: 'ethnis.end-turn', input: { character: turn } }]),
      ...awaiting('card', 'ethnis.save'),
    ];
    return [
      ...plays.filter(({ input }) => isResponsibleFor(context, input.character)),
      ...awaiting('target', 'ethnis.resolve'),
      ...(phase === 'narrator' ? [{ command: 'ethnis.upkeep', input: { trial } }] : []),
    ];
  }),
);

/** A Trial with no name is labelled with its first visible Belligerent. */
export const trialId = withChoices(
  idIn('ethnis/trials'),
  itemChoices(trialViews, ({ name: title, order, hidden }, names) => {
    const first = order.find((one) => !hidden.includes(one));
    return title ?? (first === undefined ? 'Trial' : `${names.character(first)}’s Trial`);
  }),
);
