import { z } from 'zod';
import { Audience } from './audience.js';
import { blank } from './deciding/events.js';
import { type CommandDescription, theGm } from './definitions/command.js';
import { event, type Names } from './definitions/event.js';
import { CommandInput } from './input/command-input.js';
import { anyObject } from './input/compound-types.js';
import { OptionalField, RequiredField } from './input/field.js';
import { flag, line, seq } from './input/field-types.js';
import type { Keyed } from './keyed.js';
import { aside, counted } from './phrases.js';
import { type Data, Id, Seq } from './shapes.js';

// Like undo, a correction is about history rather than the state, so the ledger decides it.

/** The command is sealed whenever a secret may have been restated, so the table reads who and why here. */
const Corrected = z.strictObject({ entry: Seq, by: Id, reason: z.string().nullable() });

export const inputCorrected = event({
  type: 'ledger.input-corrected',
  summary: "An older entry's command now counts as if it had been typed otherwise",
  shape: Corrected,
  minor: true,
  audit: 'correction',
  text: ({ entry, by, reason }, names) =>
    `Entry ${entry} is corrected by ${names.member(by)}${aside(reason)}`,
});

export const voided = event({
  type: 'ledger.voided',
  summary: 'An older entry stops counting, and the play since then stays',
  shape: Corrected,
  minor: true,
  audit: 'correction',
  text: ({ entry, by, reason }, names) => `Entry ${entry} is voided by ${names.member(by)}${aside(reason)}`,
});

const Restatement = z
  .strictObject({
    entry: Seq,
    events: z.array(z.strictObject({ seq: Seq, type: z.string(), audience: Audience, data: z.unknown() })),
  })
  .meta({ id: 'Restatement' });
export type Restatement = Data<typeof Restatement>;

const MOST_TOLD = { entries: 5, events: 8 };

function tell({ entry, events }: Restatement, names: Names): string {
  const sentences = events
    .filter(({ type }) => type !== blank.type)
    .map((one) => names.sentence(one, names))
    .map((sentence, index) => (index < MOST_TOLD.events ? sentence : 'and more'))
    .slice(0, MOST_TOLD.events + 1);
  return sentences.length > 0
    ? `Entry ${entry} now reads: ${sentences.join('; ')}`
    : `An old part of entry ${entry} no longer counts`;
}

export const restated = event({
  type: 'ledger.restated',
  summary:
    'Older entries come out otherwise. A public one replaces their public events, and a sealed one their secret events',
  shape: z.strictObject({ entries: z.array(Restatement) }),
  minor: true,
  audit: 'correction',
  text({ entries }, names) {
    const more = entries.length - MOST_TOLD.entries;
    const told = entries.slice(0, MOST_TOLD.entries).map((one) => tell(one, names));
    if (more > 0) told.push(`It changes ${counted(more, 'more entry', 'more entries')}`);
    return told.join('. ') || 'No secret changes';
  },
});

export class CorrectInput extends CommandInput {
  @RequiredField(seq(), 'The entry to put right') entry!: number;
  @OptionalField(anyObject, 'The fields of its command that should have been otherwise; null leaves one out')
  input?: Keyed<unknown>;
  @OptionalField(flag, 'It should not have happened at all') void?: boolean;
  @OptionalField(line(), 'Why. Everyone reads it, unless the entry has a secret') reason?: string;
}

export const correct: CommandDescription<CorrectInput> = {
  name: 'ledger.correct',
  summary: 'Say what an old command should have been, or void it. Later play is worked out again',
  input: CorrectInput,
  sender: theGm,
};
