import { revelation } from '@ledger/rules';
import { trapSprung } from './cards/springing.js';
import { callerIdentified, contactOpened, gateShown } from './contacts/events.js';
import { contactSeen, faceShown } from './contacts/faces.js';
import { eavesdropped } from './sensing/eavesdropping.js';
import { scanned } from './sensing/scanning.js';

export const answeredCallerKnown = revelation(contactOpened, {
  text: ({ how }) => (how === 'answered' ? 'the face of the caller' : undefined),
});

export const seenFaceKnown = revelation(contactSeen, {
  text: ({ what }) => (what === 'answered' ? 'the face of the caller' : undefined),
});

export const identifiedCallerKnown = revelation(callerIdentified, {
  text: ({ character }, names) => `what ${names.character(character)} learnt of the caller`,
});

export const trueFaceKnown = revelation(faceShown, {
  text: ({ caller }, names) => `that the caller is ${names.character(caller)}`,
});

export const gateKnown = revelation(gateShown, { text: () => 'where the gate leads' });

export const trapKnown = revelation(trapSprung, {
  text: ({ character }, names) => `the trap that ${names.character(character)} sprang`,
});

export const scanKnown = revelation(scanned, {
  text: ({ character }, names) => `what ${names.character(character)}'s scan found`,
});

export const overheardKnown = revelation(eavesdropped, {
  text: ({ character, success }, names) =>
    success ? `what ${names.character(character)} overheard` : undefined,
});
