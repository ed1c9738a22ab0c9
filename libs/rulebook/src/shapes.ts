import { z } from 'zod';

export { type Data, type Frozen, Id, Modifier, Seq, sumOf } from '@ledger/witness';

/** Marks a field, in a JSON Schema, as the id of a character, a member or an item of a collection. */
export const REFERS_TO = 'x-refers-to';

/** A field of this shape makes the event show under `?character=`. */
export const CharacterId = z.string().meta({ [REFERS_TO]: 'characters' });

/** The id of a member, or of an item in a collection such as `trump/cards`. The page shows its name. */
export const IdIn = (collection: string) => z.string().meta({ [REFERS_TO]: collection });

/** Why something was done, in the words of whoever did it. */
export const Reason = z.string().nullable();
