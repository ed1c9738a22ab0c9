import { pascalCase } from '../operation.js';

/** Two of each kind of thing, by name. An id is made from the name, as the server makes one. */
const THINGS = new Map(
  Object.entries({
    campaign: ['Amber', 'Chaos'],
    fork: ['What if', 'Another way'],
    member: ['Ana', 'Ben'],
    key: ['Dice bot', 'Spreadsheet'],
    character: ['Corwin', 'Brand'],
    session: ['The road to Amber', 'The stair of Kolvir'],
    encounter: ['Ambush in Arden', 'Duel on the stair'],
    handout: ['Letter from Bleys', 'Map of Arden'],
    item: ['Silver rose', 'Lantern'],
    roll: ['Attack', 'Damage'],
    resource: ['Gold', 'Arrows'],
    stat: ['Strength', 'Dexterity'],
    condition: ['Poisoned', 'Prone'],
    field: ['Class', 'Homeland'],
    card: ['Brands card', 'Floras card'],
    place: ['Arden', 'Kolvir'],
    persona: ['Weather', 'Traffic'],
    avatar: ['Storm', 'Gridlock'],
    auction: ['Salvage', 'Estate sale'],
    obstacle: ['Locked door', 'Cliff'],
    skill: ['Athletics', 'Stealth'],
    ruleset: ['Trump', 'Ethnis'],
    ability: ['Second wind', 'Riposte'],
  }),
);

/** Fields that hold the id of a thing of another name. */
const KINDS = new Map(
  Object.entries({
    campaign: ['confirm', 'origin'],
    member: ['by', 'player', 'author'],
    character: ['actor', 'attacker', 'target', 'from', 'to', 'belligerent', 'sheet', 'roller'],
    roll: ['attack', 'purpose'],
    item: ['with'],
  }).flatMap(([kind, fields]) => fields.map((field) => [field, kind] as const)),
);

const SENTENCE = 'Corwin rides for the forest of Arden.';

const TEXTS = new Map(
  Object.entries({
    text: SENTENCE,
    summary: SENTENCE,
    description: SENTENCE,
    note: 'On the road to Amber',
    reason: 'a hellride',
    why: 'a hellride',
    formula: '1d20+5',
    command: 'dice.roll',
    type: 'dice.rolled',
    url: 'https://example.com/amber',
    path: 'hitPoints.current',
    view: 'characters',
    effect: 'A flash of light',
    detail: 'It did not answer.',
    fraction: '11/20',
    folder: 'data/backups',
    public: 'https://table.example',
    lan: 'http://192.0.2.1:3000',
  }),
);

const NUMBERS = new Map(
  Object.entries({
    ...{ seq: 5, entry: 5, at: 5, from: 1, to: 5, session: 1, number: 1, version: 1, rules: 3, format: 1 },
    ...{ hitPoints: 40, current: 32, max: 40, temporary: 0, xp: 700, level: 1, stats: 16, sides: 20 },
    ...{ target: 12, dc: 15, chance: 0.55, pValue: 0.42, year: 2026, status: 200, bytes: 524_288 },
  }),
);

/** `trump/cards` and `TrumpCards` both give `trump` and `card`. */
const singularWords = (name: string) =>
  (pascalCase(name).match(/[A-Z][a-z0-9]*/g) ?? []).map((word) =>
    word.toLowerCase().replace(/(?<=[^su])s$|(?<=ona)e$/, ''),
  );

/** These end the names of schemas, and are no kind of thing. */
const ENDINGS = ['input', 'response', 'data', 'value'];

/** The name of a thing of the kind that `about` speaks of. One of an unknown kind is numbered: `Wreck 1`. */
function thingName(about: string, nth: number): string {
  const words = singularWords(about).filter((word) => !ENDINGS.includes(word));
  const known = words.map((word) => THINGS.get(KINDS.get(word) ?? word)).findLast(Boolean);
  return known?.[nth] ?? `${pascalCase(words.at(-1) ?? 'thing')} ${nth + 1}`;
}

export const thingId = (about: string, nth: number) =>
  thingName(about, nth).toLowerCase().replaceAll(' ', '-');

/** Texts for a field, the likeliest first. `owner` names what has the field, and `nth` counts those that must differ. */
export function likelyTexts(field: string, owner: string, nth: number): string[] {
  if (field === 'id') return [thingId(owner, nth)];
  if (['name', 'label', 'title'].includes(field)) return [thingName(owner, nth), thingId(owner, nth)];
  const text = TEXTS.get(singularWords(field).join(''));
  return [...(text !== undefined && nth === 0 ? [text] : []), thingId(field, nth)];
}

export const likelyNumber = (field: string) => NUMBERS.get(field) ?? 3;

export const likelyFlag = (field: string) =>
  ['sound', 'active', 'running', 'checked', 'delivered'].includes(field);
