import { ExportedEntry, ListedEvent, OpenEvent, Padding, SealedEvent, SeenBy, Via } from '@ledger/ledger';
import { addedShape, type EventType, type Rulebook, storedShape } from '@ledger/rulebook';
import { z } from 'zod';
import { pascalCase } from './operation.js';

/**
 * The `upcast` field, for an event type that has gained fields. They go beside `data`, which must stay as it was
 * hashed.
 */
function upcastField(eventType: EventType): Record<string, z.ZodType> {
  const about =
    'Fields that the type gained after this event was stored, to lay over `data`. No hash covers them';
  const added = addedShape(eventType);
  return added ? { upcast: added.describe(about).optional() } : {};
}

function makeEventShapes({ events }: Rulebook) {
  const eventTypes = [...events.values()].map((eventType) => {
    const { type, summary } = eventType;
    const data = storedShape(eventType).meta({ id: `${pascalCase(type)}Data` });
    const fields = { type: z.literal(type), text: z.string(), data };
    return { name: pascalCase(type), fields, summary, eventType };
  });

  /** A union on `type` of every event, each with the fields of `envelope` around its data. */
  function anyEvent(envelope: z.ZodObject, id: string, more?: typeof upcastField): z.ZodType {
    const [first, ...rest] = eventTypes.map(({ name, fields, summary, eventType }) =>
      envelope.extend({ ...fields, ...more?.(eventType) }).meta({ id: name + id, description: summary }),
    );
    return (first ? z.discriminatedUnion('type', [first, ...rest]) : z.never()).meta({ id });
  }

  const echo = z
    .literal(true)
    .optional()
    .describe('It repeats, for other people, an event of this entry that you see');
  const envelope = OpenEvent.extend({ seenBy: SeenBy.optional(), padding: Padding, echo });
  const event = anyEvent(envelope, 'Event', upcastField);
  const listedEvent = anyEvent(ListedEvent.extend({ seenBy: SeenBy.optional() }), 'ListedEvent');
  return {
    listedEvent,
    entry: ExportedEntry.extend({
      undone: z.boolean().describe('Whether it has been undone or voided'),
      starred: z.literal(true).optional().describe('It has a star, is not undone, and you see some of it'),
      via: Via,
      padding: Padding,
      correctedBy: z
        .array(z.int())
        .optional()
        .describe(
          'Later entries that correct it, restate it or say that they make up for it, if you see any',
        ),
      restated: z
        .array(listedEvent)
        .optional()
        .describe('The events that count in place of `events`, if a correction has changed any that you see'),
      redactedBy: z
        .int()
        .optional()
        .describe('The later entry that redacts this one, if its words are erased'),
      resync: z
        .literal(true)
        .optional()
        .describe(
          'On a stream, or with `streamed`: it changes what you can see of the past, or what counts in it. Read afresh',
        ),
      events: z.array(z.union([event, SealedEvent])),
    }).meta({ id: 'Entry', description: 'One accepted command and its events, as you may see them' }),
  };
}

const made = new WeakMap<Rulebook, ReturnType<typeof makeEventShapes>>();

/** The shapes of responses that hold a rulebook's events. They are made once, since a document may name each only once. */
export function getEventShapes(rulebook: Rulebook) {
  const shapes = made.get(rulebook) ?? makeEventShapes(rulebook);
  made.set(rulebook, shapes);
  return shapes;
}
