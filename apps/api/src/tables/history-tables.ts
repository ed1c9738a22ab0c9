import { type Found, isPadding, noteOf, type Reader } from '@ledger/ledger';
import { asRoll, eventsWithChanges } from '@ledger/projections';
import { z } from 'zod';
import { eventColumns, EventLine, textIn } from '../history/event-lines.js';
import type { Tables } from './tables.js';

const text = z.string().nullable();
const whole = z.int().nullable();
const Place = EventLine.pick({ seq: true, entry: true, at: true, session: true });

const EventRow = EventLine.omit({ account: true, delta: true, line: true }).extend({
  command: text,
  sentBy: text,
  note: text,
});

const BalanceRow = Place.extend({
  type: text,
  character: z.string(),
  account: z.string(),
  delta: z.int(),
  balance: z.int(),
  max: whole,
  temporary: whole,
  text: z.string(),
});

const Roller = z.strictObject({ character: text, member: text, speaker: text, source: z.string() });

const RollRow = z.strictObject({
  id: z.int(),
  ...Place.shape,
  at: text,
  ...Roller.shape,
  purpose: text,
  label: text,
  formula: text,
  total: z.number().nullable(),
});

const DieRow = z.strictObject({
  roll: z.int(),
  session: whole,
  ...Roller.shape,
  die: z.string(),
  sides: whole,
  face: z.int(),
  kept: z.boolean(),
});

/** Gives the function that adds an event to `rolls` and `dice`, if it is a roll. */
async function createRollTables(tables: Tables) {
  const addRoll = await tables.create('rolls', RollRow, [['id'], ['seq']]);
  const addDie = await tables.create('dice', DieRow, [['roll']]);
  // Restated events may share a `seq`, so rolls are numbered.
  let id = 0;
  return ({ entry, event }: Found, { session, total }: ReturnType<typeof eventColumns>) => {
    const roll = asRoll(event, entry);
    if (!roll) return;
    const { data } = event;
    const { character, member, speaker, source } = roll;
    const shared = {
      session,
      character: character || null,
      member: member || null,
      speaker: speaker || null,
      source,
    };
    addRoll({
      id: ++id,
      seq: event.seq,
      entry: entry.seq,
      at: textIn(data, 'time') ?? (source === 'imported' ? null : entry.at),
      purpose: textIn(data, 'purpose'),
      label: textIn(data, 'label'),
      formula: textIn(data, 'formula'),
      total,
      ...shared,
    });
    for (const { sides, face, kept } of roll.faces)
      addDie({ roll: id, die: `d${sides}`, sides: sides === 'F' ? null : sides, face, kept, ...shared });
  };
}

/** Writes `events`, `rolls`, `dice` and `balances`, in one pass over the history. */
export async function writeHistoryTables(reader: Reader, tables: Tables): Promise<void> {
  const { viewerFilter, position } = reader;
  const addEvent = await tables.create('events', EventRow, [['seq']]);
  const addBalance = await tables.create('balances', BalanceRow, [['character', 'account']]);
  const addIfRoll = await createRollTables(tables);
  for await (const found of eventsWithChanges(reader, { after: 0, upTo: position })) {
    const { entry, event, changes } = found;
    if (isPadding(entry)) continue;
    const columns = eventColumns(found, reader);
    if (event) {
      const command = viewerFilter.seesAll(entry) ? entry.command : undefined;
      const note = (command && noteOf(entry)) ?? null;
      addEvent({ command: command?.name ?? null, sentBy: command?.by ?? null, note, ...columns });
      addIfRoll({ entry, event }, columns);
    }
    for (const { character, account, delta, after } of changes) {
      const { balance = 0, max = null, temporary = null } = after ?? {};
      addBalance({ ...columns, character, account, delta, balance, max, temporary });
    }
    await tables.drained();
  }
}
