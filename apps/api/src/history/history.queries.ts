import { type HistoryFilter, splitWords } from '@ledger/ledger';
import {
  characterId,
  type FieldType,
  flag,
  id,
  idIn,
  line,
  listOf,
  OptionalField,
  RequiredField,
  seq,
} from '@ledger/rulebook';
import { FormatField, NumberedQuery, seqOrTime, type SeqOrTime, TextCursor } from '../http/queries.js';

const MOST_WORDS = 20;
const searchText = line(200);

const words: FieldType = {
  ...searchText,
  validate(value) {
    const error = searchText.validate(value);
    if (error !== undefined) return error;
    const { length } = splitWords(String(value));
    if (length === 0) return 'must hold a letter or a digit';
    return length > MOST_WORDS ? `must have at most ${MOST_WORDS} words` : undefined;
  },
};

const time: FieldType = {
  schema: () => ({ type: 'string', format: 'date-time' }),
  clean: (value) => seqOrTime.clean?.(value),
  validate: (value) =>
    typeof value === 'string' && seqOrTime.validate(value) === undefined
      ? undefined
      : 'must be an ISO time with its zone, such as 2026-03-07T19:30:00Z',
};

const patterns = listOf(line(100), { min: 1, max: 100 });

class HistoryQuery extends NumberedQuery {
  @OptionalField(seq(), 'Only this session') session?: number;
  @OptionalField(words, 'Words that must all be in the sentence or the note, whatever the case or accents')
  q?: string;
  @OptionalField(idIn('members'), 'Only what this member sent') by?: string;
  @OptionalField(id, 'Only what mentions this id: of a card, a Persona or anything else') about?: string;
  @OptionalField(time, 'Only from this time on') since?: string;
  @OptionalField(time, 'Only up to this time') until?: string;
  @OptionalField(
    flag,
    'false leaves out imported rolls, and the entries after the first of an import. So does `session`',
  )
  imported?: boolean;
}

export function filterOf({ session, q, by, about, since, until, imported }: HistoryQuery): HistoryFilter {
  const dateOf = (given: string | undefined) => (given === undefined ? undefined : new Date(given));
  return { session, text: q, by, about, since: dateOf(since), until: dateOf(until), imported };
}

export class EntriesQuery extends HistoryQuery {
  @OptionalField(patterns, 'Only these commands; `trump.*` takes all that start so')
  command?: readonly string[];
  @OptionalField(flag, 'Only the entries that are undone, or only those that are not') undone?: boolean;
  @OptionalField(flag, 'Only the entries that are starred, or only those that are not') starred?: boolean;
  @OptionalField(
    flag,
    'For polling: as on the stream, entries have `resync`, and `after` cannot be past the head',
  )
  streamed?: boolean;
}

export class EventsQuery extends HistoryQuery {
  @OptionalField(
    patterns,
    'Only these types; `trump.*` takes all that start so. A custom event goes by its own name, with `custom:` before it if that is like one of ours',
  )
  type?: readonly string[];
  @OptionalField(characterId, 'Only events that name this character') character?: string;
}

export class DiffQuery {
  @RequiredField(seqOrTime, 'A seq or an ISO time') from!: SeqOrTime;
  @OptionalField(seqOrTime, 'A seq or an ISO time; the present by default') to?: SeqOrTime;
  @TextCursor() after?: string;
  @FormatField format?: 'json' | 'csv';
}
