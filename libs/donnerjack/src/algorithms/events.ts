import { aside, CharacterId, Id, Reason } from '@ledger/rulebook';
import { z } from 'zod';
import { aliasAdded } from '../naming.js';
import { algorithms, preset } from './state.js';

export const algorithmBought = algorithms.event({
  type: 'donnerjack.algorithm-bought',
  summary: 'An aion learns a preset string of actions',
  shape: z.strictObject({ algorithm: Id, ...preset }),
  addedFields: aliasAdded,
  text: ({ character, name, steps }, names) =>
    `${names.character(character)} learns the ${steps.length}-tick algorithm ${name}`,
  evolve: (state, { algorithm: id, ...bought }) => state.set(id, { id, ...bought }),
});

export const algorithmRemoved = algorithms.event({
  type: 'donnerjack.algorithm-removed',
  summary: 'The GM takes an algorithm off a sheet',
  shape: z.strictObject({ algorithm: Id, character: CharacterId, name: z.string(), reason: Reason }),
  text: ({ character, name, reason }, names) =>
    `${names.character(character)} forgets the algorithm ${name}${aside(reason)}`,
  evolve: (state, { algorithm }) => state.remove(algorithm),
});
