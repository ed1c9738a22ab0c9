import { labelOf } from '../wording.js';
import { firstVariant, type Schema } from './schema.js';

const TITLES: Readonly<Record<string, string>> = {
  'campaign.archive': 'Archive the campaign',
  'campaign.configure': 'Change settings',
  'campaign.unseal': 'Unseal the campaign',
  'character.amend': 'Correct sheet',
  'character.assign': 'Assign to a player',
  'character.create': 'New character',
  'character.describe': 'Edit description',
  'character.fill-in': 'Edit sheet',
  'character.open-sheet': 'Show or hide sheet',
  'character.rename-stat': 'Rename a stat',
  'character.reveal': 'Reveal NPCs',
  'character.save-roll': 'Save a roll',
  'character.set-resource': 'Set a resource',
  'character.set-stats': 'Edit stats',
  'clock.advance': 'Pass time',
  'custom.record': 'Record a custom event',
  'dice.roll': 'Roll dice',
  'encounter.end': 'End the fight',
  'encounter.join': 'Join the fight',
  'encounter.leave': 'Leave the fight',
  'encounter.reorder': 'Change the order',
  'encounter.start': 'Start a fight',
  'handout.amend': 'Edit handout',
  'handout.create': 'New handout',
  'handout.show': 'Show a handout',
  'item.amend': 'Edit item',
  'item.create': 'New item',
  'item.destroy': 'Destroy an item',
  'item.gain': 'Add more of an item',
  'item.give': 'Give or take an item',
  'item.identify': 'Identify an item',
  'item.miss': 'Tell that an item is missing',
  'item.reveal': 'Reveal an item',
  'item.use': 'Use up an item',
  'ledger.correct': 'Correct an entry',
  'ledger.disclose': 'Reveal an entry',
  'ledger.star': 'Star an entry',
  'member.rename': 'Change a member’s name',
  'ledger.redact': 'Redact words',
  'note.add': 'Write a note',
  'session.amend': 'Change a session’s title or summary',
  'session.end': 'End session',
  'session.start': 'Start session',
  'stash.split': 'Split from the stash',
  'trump.attack': 'Psychic attack',
  'trump.memorize': 'Memorise',
  'trump.say': 'Speak',
  'trump.set-sheet': 'Edit Trump sheet',
  'donnerjack.set-sheet': 'Edit aion sheet',
  'ethnis.set-sheet': 'Edit Ethnis sheet',
  'ethnis.target': 'Target someone',
};

const NAMES = /\b(persona|favor|trial|plot|core)\b/g;

/** What a button for a command says. */
export function titleOf(command: string): string {
  const [game = '', ...rest] = command.split('.');
  const label = labelOf(rest.join(' ') || game);
  return (
    TITLES[command] ?? (/^(trump|donnerjack|ethnis)$/.test(game) ? label.replace(NAMES, labelOf) : label)
  );
}

/** What the button that sends a form says. */
export function verbOf(title: string): string {
  if (/^(Edit|Correct|Change|Amend) /.test(title)) return 'Save';
  return title.startsWith('New ') ? 'Create' : title;
}

const VALUES: Readonly<Record<string, string>> = { true: 'Yes', false: 'No', null: 'None' };

export const labelFor = (name: string, { title }: Schema): string => title ?? labelOf(name);

function* fieldsWithin({ properties = {}, items }: Schema): Generator<[string, Schema]> {
  if (items) yield* fieldsWithin(items);
  for (const field of Object.entries(properties)) yield* [field, ...fieldsWithin(field[1])];
}

/** Replaces camel-case field names in a text, such as `fromMemory`, by the labels that the form shows. */
export const withFieldLabels = (text: string, form: Schema): string =>
  text.replace(/(?<![\w.])[a-z]+[A-Z\d][a-zA-Z\d]*/g, (name) => {
    const [, field] = [...fieldsWithin(form)].find(([one]) => one === name) ?? [];
    return field ? `“${labelFor(name, field)}”` : name;
  });

/** A value's name, unless it is an adjective, as in "a false face". */
const VALUE_NAME = /(?<!\b(?:an?|the) )\b(?:true|false|null)\b/gi;

/** A field's description, with values and other fields spelt as the form spells them. */
export function hintOf(field: Schema, form: Schema = {}): string {
  const { description = '', type } = firstVariant(field);
  return withCommandTitles(withFieldLabels(description.replace(', by id or name', ''), form))
    .replace(VALUE_NAME, (word) => (word === 'null' || type === 'boolean' ? (VALUES[word] ?? word) : word))
    .replace(/\b(?:pc|npc|gm)\b/g, (word) => word.toUpperCase());
}

/**
 * Replaces command names in a sentence from the server, such as `session.start`, by the titles of their buttons. A
 * house rule such as `trump.psychicDamage` looks much like one, and gets its label. A name in straight quotes is
 * something to type, and stays.
 */
export const withCommandTitles = (text: string): string =>
  text.replace(
    /(?<!")\b(?:campaign|character|clock|dice|encounter|handout|item|ledger|note|session|stash|trump|donnerjack|ethnis)\.[a-z][a-zA-Z]*(?:-[a-z]+)*/g,
    (command) => `“${titleOf(command)}”`,
  );
