import type { Party } from '@ledger/imports';
import { type Outcome, readInput, Refusal, type Rulebook } from '@ledger/rulebook';
import { anyCharacter, type Character, eventsToImport, importParty } from '@ledger/table';
import type { CampaignContext } from '../auth/campaign-context.js';
import { type CastingOptions, findNewcomers } from './casting.js';
import { MOST_SKIPS_LISTED, type PartyImport } from './imports.shapes.js';

const EVENTS_IN_AN_ENTRY = 1000;

function listCreated(rulebook: Rulebook, { events, state }: Outcome): Character[] {
  return events
    .flatMap((event) => rulebook.characterCreatedBy(event) ?? [])
    .map((id) => anyCharacter(state, id));
}

function toSheet({ id, name, kind, hidden, player, hitPoints, xp, level, stats, resources }: Character) {
  const coins = Object.fromEntries(Object.entries(resources).map(([coin, { current }]) => [coin, current]));
  return { id, name, kind, hidden, player, hitPoints, xp, level, stats, resources: coins };
}

/** Adds the characters of a file that the campaign lacks, as one entry. A dry run decides the same command. */
export async function importCharacters(
  context: CampaignContext,
  party: Party,
  { dryRun, ...options }: CastingOptions & { readonly dryRun: boolean },
): Promise<PartyImport> {
  const { state, rulebook, viewerFilter } = await context.read();
  const { newcomers, skipped } = findNewcomers(state, party, options);
  // Hidden NPCs go last, so that no gap in the public characters' order or numbers gives them away.
  const sent = newcomers.toSorted(
    (a, b) => Number(a.character.hidden ?? 0) - Number(b.character.hidden ?? 0),
  );
  const characters = sent.map(({ character }) => character);
  const answer = (made: readonly Character[], entry: number | null = null) => {
    const sheets = newcomers.flatMap((newcomer) => {
      const character = made[sent.indexOf(newcomer)];
      return character ? { ...toSheet(character), guessed: newcomer.guessed } : [];
    });
    return {
      format: party.format,
      characters: sheets.map(({ id }) => id),
      sheets,
      skipped: skipped.slice(0, MOST_SKIPS_LISTED),
      skippedInAll: skipped.length,
      entry,
    };
  };
  if (characters.length === 0) return answer([]);

  let events = 0;
  const fitting = newcomers.findIndex(
    ({ character }) => (events += eventsToImport(character)) > EVENTS_IN_AN_ENTRY,
  );
  if (fitting >= 0) {
    const advice = 'Split the file, or take only its player characters or only its NPCs';
    const detail = `One import has room for the first ${fitting} of these ${characters.length} characters. ${advice}.`;
    throw new Refusal('too-large', 'too-many-to-import', detail);
  }
  const input = readInput(importParty.input, { characters });
  if (dryRun) {
    const { head, viewer: sender } = viewerFilter;
    const given = { state: head.state, sender, seq: head.seq + 1, seeds: { open: '', hidden: '' } };
    const made = listCreated(rulebook, rulebook.decide(importParty, input, given));
    // A preview gives a hidden NPC's alias, since its id is not known until it is made.
    return answer(made.map((one) => ({ ...one, id: one.alias ?? one.id })));
  }
  const { entry, reader } = await context.send({ command: importParty, input });
  const after = await reader.at(entry.seq);
  return answer(listCreated(rulebook, { events: entry.events, state: after.state }), entry.seq);
}
