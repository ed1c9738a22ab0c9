import { type AnyNode, hasChildren } from 'domhandler';
import { textContent } from 'domutils';
import { outermost, parseFragment, selector } from '../files/html.js';
import { type Fields, asFields, asList } from '../files/values.js';
import { readInlineRoll, readRenderedRoll, readStoredRoll } from './foundry-rolls.js';
import { type Message, type Roll, parseTime } from './message.js';

/** The code for a whisper. It is in `type` up to version 11, and in `style` after it. */
const WHISPER = 4;

const HEADING = selector('.action');
const INLINE_ROLL = selector(outermost('[data-roll^="%7B"]'));
const ANY_ROLL = selector(outermost('[data-roll^="%7B"], .dice-roll'));

/** Foundry does not show these to players, nor anything inside them. */
const CONCEALING = ':is(.secret, [data-visibility=gm], [data-visibility=owner], [data-visibility=none])';
const HIDDEN = selector(`${CONCEALING}, ${CONCEALING} *`);

const MESSAGE_FIELDS = ['speaker', 'whisper', 'rolls', 'roll', 'timestamp'];

export const isFoundryMessage = (record: Fields): boolean => MESSAGE_FIELDS.some((name) => name in record);

/** A message is secret unless its list of whispers is there and empty. */
function isSecret({ whisper, blind, type, style }: Fields): boolean {
  const toEveryone = Array.isArray(whisper) && whisper.length === 0;
  return !toEveryone || Boolean(blind) || type === WHISPER || style === WHISPER;
}

/** A message with no alias is named by its user's id, since Foundry keeps users' names in another file. */
function readSpeaker({ speaker, author, user }: Fields): unknown {
  const { alias } = asFields(speaker);
  if (typeof alias === 'string' && alias.trim() !== '') return alias;
  const sender = author ?? user;
  return typeof sender === 'string' ? `User ${sender}` : asFields(sender).name;
}

const LONGEST_FLAVOR = 2000;

/** Systems fill the flavour with tags and modifiers, after a heading that names the roll. */
function readLabel({ flavor }: Fields): string | undefined {
  if (typeof flavor !== 'string' || !/[<&]/.test(flavor)) return flavor as string | undefined;
  const fragment = parseFragment(flavor.slice(0, LONGEST_FLAVOR));
  return readShownText(HEADING.first(fragment) ?? fragment);
}

function readShownText(node: AnyNode): string {
  if (HIDDEN.matches(node)) return '';
  return hasChildren(node) ? node.children.map(readShownText).join('') : textContent(node);
}

/** The rolls in a message's HTML. A `.dice-roll` counts only if the message stores no rolls, since it shows those. */
function readContentRolls(content: string, storesRolls: boolean): Roll[] {
  return (storesRolls ? INLINE_ROLL : ANY_ROLL).all(parseFragment(content)).map((element) => ({
    ...(INLINE_ROLL.matches(element) ? readInlineRoll(element) : readRenderedRoll(element)),
    secret: HIDDEN.matches(element),
  }));
}

export function readFoundryMessage(record: Fields, line: number): Message {
  const { _id: id, timestamp, _stats: stats, content } = record;
  const listed = asList(record.rolls);
  const stored = (listed.length > 0 ? listed : [record.roll]).filter(Boolean);
  const rolls: Message['rolls'][number][] = stored.map((roll) => () => ({
    ...readStoredRoll(roll),
    label: readLabel(record),
  }));
  if (typeof content === 'string' && (content.includes('data-roll=') || content.includes('dice-roll')))
    rolls.push(() => readContentRolls(content, stored.length > 0));
  return {
    id: typeof id === 'string' && id !== '' ? id : JSON.stringify(record),
    where: typeof id === 'string' ? `line ${line}, message ${id.slice(0, 20)}` : `line ${line}`,
    time: parseTime(timestamp) ?? parseTime(asFields(stats).createdTime),
    speaker: readSpeaker(record),
    secret: isSecret(record),
    rolls,
  };
}
