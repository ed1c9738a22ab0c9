import { type FoundCharacter, PARTY_LIMITS, type RunTask, type Skipped } from '@ledger/imports';
import { paced, type Reader } from '@ledger/ledger';
import { type RecordedEvent, Refusal, type Rulebook } from '@ledger/rulebook';
import {
  addPlainNames,
  anyCharacter,
  type Character,
  type ImportedCharacter,
  importParty,
} from '@ledger/table';
import type { CampaignContext } from '../auth/campaign-context.js';
import { type CastingOptions, findNewcomers, type Newcomer } from './casting.js';
import type { PartyImport } from './imports.shapes.js';

/** What one answer has room for. Sizes are in bytes of JSON. */
const ROOM = { characters: 500, numbers: 96 * 1024, notes: 160 * 1024, wordsAndItems: 256 * 1024 } as const;

/** What an item takes in an entry, besides its name. */
const BYTES_FOR_AN_ITEM = 100;

/** An entry is decided in one go, while other campaigns wait. It is cut by count, since its size would tell of hidden NPCs' sheets. */
const CHARACTERS_IN_AN_ENTRY = 40;

type Batches = readonly (readonly ImportedCharacter[])[];

async function* listCharacters(run: RunTask): AsyncGenerator<FoundCharacter> {
  for (let batch; (batch = await run('nextCharacters'));) yield* batch;
}

/** Collects the newcomers, and refuses more than one import has room for. */
async function collect(all: AsyncIterable<Newcomer>): Promise<Newcomer[]> {
  const fitting: Newcomer[] = [];
  let [count, numbers, notes, wordsAndItems] = [0, 0, 0, 0];
  for await (const newcomer of all) {
    if (++count > ROOM.characters) continue;
    const { fields = {}, items = [], ...rest } = newcomer.character;
    numbers += Buffer.byteLength(JSON.stringify(rest));
    wordsAndItems += Buffer.byteLength(JSON.stringify([fields, items])) + items.length * BYTES_FOR_AN_ITEM;
    notes += Buffer.byteLength(JSON.stringify(newcomer.notes));
    if (numbers <= ROOM.numbers && notes <= ROOM.notes && wordsAndItems <= ROOM.wordsAndItems)
      fitting.push(newcomer);
  }
  if (fitting.length === count) return fitting;
  const advice = 'Split the file, or take only its player characters or only its NPCs';
  const detail = `One import has room for the first ${fitting.length} of these ${count} characters. ${advice}.`;
  throw new Refusal('too-large', 'too-many-to-import', detail);
}

const listCreated = (rulebook: Rulebook, events: readonly RecordedEvent[]) =>
  events.flatMap((event) => rulebook.characterCreatedBy(event) ?? []);

/** Decides each batch after the one before, and writes nothing. A hidden NPC goes by its alias, since it has no id yet. */
async function preview({ rulebook, viewerFilter }: Reader, batches: Batches): Promise<Character[]> {
  let { state, seq } = viewerFilter.head;
  const ids: string[] = [];
  for await (const characters of paced(batches)) {
    const given = { state, sender: viewerFilter.viewer, seq: seq + 1, seeds: { open: '', hidden: `${seq}` } };
    const outcome = rulebook.decide(importParty, { characters }, given);
    ids.push(...listCreated(rulebook, outcome.events));
    [state, seq] = [outcome.state, seq + outcome.events.length];
  }
  return ids.map((id) => anyCharacter(state, id)).map((one) => ({ ...one, id: one.alias ?? one.id }));
}

/** Writes an entry for each batch, and gives the characters with the number of the first. */
async function write(context: CampaignContext, [characters, ...rest]: Batches) {
  const { entry: first, reader } = await context.send({ command: importParty, input: { characters } });
  const ids = listCreated(reader.rulebook, first.events);
  let last = first;
  for (const characters of rest) {
    const input = { characters, follows: ids.at(-1) };
    last = (await context.campaign.submit({ command: importParty, input, credential: context.credential }))
      .entry;
    ids.push(...listCreated(reader.rulebook, last.events));
  }
  const { state } = await (rest.length > 0 ? await context.read() : reader).at(last.seq);
  return { made: ids.map((id) => anyCharacter(state, id)), entry: first.seq };
}

function toSheet(
  character: Character,
  { guessed, notes, character: imported }: Newcomer,
): PartyImport['sheets'][number] {
  const { id, name, kind, hidden, player, hitPoints, xp, level, stats, fields = {} } = character;
  const items = (imported.items ?? []).map(({ name, quantity = 1 }) => ({ name, quantity }));
  const all = Object.entries(character.resources);
  const resources = Object.fromEntries(all.map(([key, { current }]) => [key, current]));
  const maxima = Object.fromEntries(all.flatMap(([key, { max }]) => (max === null ? [] : [[key, max]])));
  return {
    id,
    name,
    kind,
    hidden,
    guessed,
    player,
    hitPoints,
    xp,
    level,
    stats,
    resources,
    maxima,
    fields,
    items,
    notes,
  };
}

export interface PartyImportOptions extends CastingOptions {
  readonly dryRun: boolean;
  readonly encoding?: string | undefined;
  readonly formType: string | undefined;
}

/** Adds the characters of the worker's file that the campaign lacks. A dry run decides the same commands. */
export async function importCharacters(
  context: CampaignContext,
  run: RunTask,
  { dryRun, encoding, formType, ...options }: PartyImportOptions,
): Promise<PartyImport> {
  const outline = await run('readParty', { encoding, formType });
  const skip = (one: Skipped) => {
    if (++outline.skippedInAll <= PARTY_LIMITS.skipsListed) outline.skipped.push(one);
  };
  const reader = await context.read();
  const newcomers = await collect(findNewcomers(reader.state, listCharacters(run), options, skip));
  // Hidden NPCs go last, so that no gap in the public characters' order or numbers gives them away.
  const sent = newcomers.toSorted(
    (a, b) => Number(a.character.hidden ?? 0) - Number(b.character.hidden ?? 0),
  );
  const answer = (made: readonly Character[], entry: number | null = null) => {
    const sheets = newcomers.flatMap((newcomer) => {
      const character = made[sent.indexOf(newcomer)];
      return character ? toSheet(character, newcomer) : [];
    });
    return { ...outline, characters: sheets.map(({ id }) => id), sheets, entry };
  };
  if (sent.length === 0) return answer([]);

  const all = addPlainNames(sent.map(({ character }) => character));
  const batches = [];
  for (let start = 0; start < all.length; start += CHARACTERS_IN_AN_ENTRY)
    batches.push(await run('checkCharacters', all.slice(start, start + CHARACTERS_IN_AN_ENTRY)));
  if (dryRun) return answer(await preview(reader, batches));
  // A character whom the rules refuse must stop the import before its first entry.
  if (batches.length > 1) await preview(reader, batches);
  const { made, entry } = await write(context, batches);
  return answer(made, entry);
}
