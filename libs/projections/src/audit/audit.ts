import { encodeAudience, type Entry, paced, type Projection } from '@ledger/ledger';
import {
  diceRolled,
  EVERYONE,
  isEventOf,
  type RecordedEvent,
  redone,
  type Rulebook,
  undone,
  voided,
} from '@ledger/rulebook';
import { drawnByServer, isDraw } from '@ledger/witness';
import type { AuditKind } from './audit-line.js';

/** A roll that comes more than this many events after an undo is a new roll. */
export const REROLL_WITHIN = 200;

/** The kind of line that an event has by itself, if it has one. */
export function eventKind(event: RecordedEvent, { events }: Rulebook): AuditKind | undefined {
  if (event.type === undone.type) return 'undo';
  if (event.type === redone.type) return 'redo';
  return isDraw(event) && !drawnByServer(event) ? 'entered-dice' : events.get(event.type)?.audit;
}

/** The kind of line that an entry's command has. It is a secret from anyone who does not see all of the entry. */
export const commandKind = ({ command }: Entry, { commands }: Rulebook): AuditKind | undefined =>
  commands.get(command.name)?.audit;

/**
 * Which entries the audit lists. `audit` has a row for each event that earns its entry a line; for a reroll that is only
 * a candidate, since it depends on which rolls the viewer sees. The other two tables have the rolls that decide it.
 */
export const audit: Projection = {
  name: 'audit',
  version: 1,
  tables: {
    audit: '(entry, kind, seq, audience, sender, PRIMARY KEY (entry, kind, seq)) WITHOUT ROWID',
    audit_rolls:
      '(entry, seq, audience, character, member, formula, total, PRIMARY KEY (entry, seq)) WITHOUT ROWID',
    audit_undone_rolls: `(undo, entry, seq, audience, character, member, formula, total,
      PRIMARY KEY (character, member, formula, undo, seq)) WITHOUT ROWID`,
  },
  async handle({ entries, timeline: { rulebook } }, db) {
    const insertLine = db.prepare('INSERT OR IGNORE INTO audit VALUES (?, ?, ?, ?, ?)');
    const insertRoll = db.prepare('INSERT INTO audit_rolls VALUES (?, ?, ?, ?, ?, ?, ?)');
    const insertUndone = db.prepare(
      'INSERT INTO audit_undone_rolls SELECT ?, * FROM audit_rolls WHERE entry = ?',
    );
    const findUndone = db.prepare(
      'SELECT 1 FROM audit_undone_rolls WHERE character = ? AND member = ? AND formula = ? AND undo >= ?',
    );
    for await (const entry of entries) {
      const secret = entry.events.find(({ audience }) => audience !== EVERYONE);
      // An entry with a secret has no sender here, or the time that a search by sender takes would betray it.
      const addLine = (kind: AuditKind | undefined, { seq, audience }: RecordedEvent) =>
        kind &&
        insertLine.run(entry.seq, kind, seq, encodeAudience(audience), secret ? null : entry.command.by);
      for (const event of entry.events) {
        if (event === (secret ?? entry.events[0])) addLine(commandKind(entry, rulebook), event);
        addLine(eventKind(event, rulebook), event);
        if (isEventOf(undone, event))
          for await (const taken of paced(event.data.entries)) insertUndone.run(entry.seq, taken);
        else if (isEventOf(voided, event)) insertUndone.run(entry.seq, event.data.entry);
        else if (isEventOf(diceRolled, event)) {
          const { character = '', member = '', formula, total } = event.data;
          insertRoll.run(
            entry.seq,
            event.seq,
            encodeAudience(event.audience),
            character,
            member,
            formula,
            total,
          );
          if (findUndone.get(character, member, formula, entry.seq - REROLL_WITHIN)) addLine('reroll', event);
        }
      }
    }
  },
};
