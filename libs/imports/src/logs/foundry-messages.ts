import { type AnyNode, hasChildren } from 'domhandler';
import { textContent } from 'domutils';
import { outermost, parseFragment, selector } from '../files/html.js';
import { type Fields, fieldsIn, itemsIn } from '../files/values.js';
import { inlineRoll, renderedRoll, storedRoll } from './foundry-rolls.js';
import { type Message, type Roll, timeIn } from './message.js';

/** In `type` up to version 11, and in `style` after it. */
const WHISPER = 4;

const HEADING = selector('.action');
const INLINE_ROLL = selector(outermost('[data-roll^="%7B"]'));
const ANY_ROLL = selector(outermost('[data-roll^="%7B"], .dice-roll'));

/** Foundry does not show these to players, nor anything inside them. */
const CONCEALING = ':is(.secret, [data-visibility=gm], [data-visibility=owner], [data-visibility=none])';
const HIDDEN = selector(`${CONCEALING}, ${CONCEALING} *`);

const MESSAGE_FIELDS = ['speaker', 'whisper', 'rolls', 'roll', 'timestamp'];

export const isFoundryMessage = (record: Fields): boolean => MESSAGE_FIELDS.some((name) => name in record);

/** Only a message that says it is whispered to nobody is public. */
function isSecret({ whisper, blind, type, style }: Fields): boolean {
  const toEveryone = Array.isArray(whisper) && whisper.length === 0;
  return !toEveryone || Boolean(blind) || type === WHISPER || style === WHISPER;
}

/** The names of users are in another store, so one who spoke as nobody goes by their id. */
function speakerOf({ speaker, author, user }: Fields): unknown {
  const { alias } = fieldsIn(speaker);
  if (typeof alias === 'string' && alias.trim() !== '') return alias;
  const sender = author ?? user;
  return typeof sender === 'string' ? `User ${sender}` : fieldsIn(sender).name;
}

const LONGEST_FLAVOR = 2000;

/** Systems fill the flavour with tags and modifiers, after a heading that names the roll. */
function labelOf({ flavor }: Fields): string | undefined {
  if (typeof flavor !== 'string' || !/[<&]/.test(flavor)) return flavor as string | undefined;
  const fragment = parseFragment(flavor.slice(0, LONGEST_FLAVOR));
  return shownText(HEADING.first(fragment) ?? fragment);
}

function shownText(node: AnyNode): string {
  if (HIDDEN.matches(node)) return '';
  return hasChildren(node) ? node.children.map(shownText).join('') : textContent(node);
}

/** The rolls in a message's HTML. A pictured one counts only where the message stores none, or it would count twice. */
function rollsInContent(content: string, storesRolls: boolean): Roll[] {
  return (storesRolls ? INLINE_ROLL : ANY_ROLL).all(parseFragment(content)).map((element) => ({
    ...(INLINE_ROLL.matches(element) ? inlineRoll(element) : renderedRoll(element)),
    secret: HIDDEN.matches(element),
  }));
}

export function foundryMessage(record: Fields, line: number): Message {
  const { _id: id, timestamp, _stats: stats, content } = record;
  const listed = itemsIn(record.rolls);
  const stored = (listed.length > 0 ? listed : [record.roll]).filter(Boolean);
  const rolls: Message['rolls'][number][] = stored.map((roll) => () => ({
    ...storedRoll(roll),
    label: labelOf(record),
  }));
  if (typeof content === 'string' && (content.includes('data-roll=') || content.includes('dice-roll')))
    rolls.push(() => rollsInContent(content, stored.length > 0));
  return {
    id: typeof id === 'string' && id !== '' ? id : JSON.stringify(record),
    where: typeof id === 'string' ? `line ${line}, message ${id.slice(0, 20)}` : `line ${line}`,
    time: timeIn(timestamp) ?? timeIn(fieldsIn(stats).createdTime),
    speaker: speakerOf(record),
    secret: isSecret(record),
    rolls,
  };
}
