import { ExportedEntry, ListedEvent, OpenEvent, SealedEvent } from '@ledger/ledger';
import { z } from 'zod';
import { pascalCase } from '../http/route.js';
import { rulebook } from '../rulebook.js';

const eventTypes = [...rulebook.events.values()].map(({ type, summary, shape }) => ({
  name: pascalCase(type),
  fields: { type: z.literal(type), text: z.string(), data: shape.meta({ id: `${pascalCase(type)}Data` }) },
  summary,
}));

/** Every event in one of its wrappings, as a union on `type`. */
function anyEvent(wrapping: z.ZodObject, id: string): z.ZodType {
  const [first, ...rest] = eventTypes.map(({ name, fields, summary }) =>
    wrapping.extend(fields).meta({ id: name + id, description: summary }),
  );
  return (first ? z.discriminatedUnion('type', [first, ...rest]) : z.never()).meta({ id });
}

export const EventShape = anyEvent(OpenEvent, 'Event');

export const ListedEventShape = anyEvent(ListedEvent, 'ListedEvent');

export const EntryShape = ExportedEntry.extend({
  undone: z.boolean(),
  events: z.array(z.union([EventShape, SealedEvent])),
}).meta({ id: 'Entry', description: 'One accepted command and its events, as you may see them' });
