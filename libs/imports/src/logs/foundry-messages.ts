import { type AnyNode, hasChildren } from 'domhandler';
import { textContent } from 'domutils';
import { parseFragment, selector } from '../files/html.js';
import { Unusable } from '../files/refusals.js';
import { type Fields, asFields } from '../files/values.js';
import { listStoredRolls, showsRolls } from './foundry-fields.js';
import { readInlineRoll, readRenderedRoll, readStoredRoll } from './foundry-rolls.js';
import { type Message, type Roll, parseTime, skipTableDraw, toName } from './message.js';

/** The code for a whisper. It is in `type` up to version 11, and in `style` after it. */
const WHISPER = 4;

const HEADING = selector('.action');
const INLINE_ROLL = selector('[data-roll^="%7B"]');
const ANY_ROLL = selector('[data-roll^="%7B"], .dice-roll');

/** Foundry does not show these to players, nor anything inside them. */
const CONCEALING = ':is(.secret, [data-visibility=gm], [data-visibility=owner], [data-visibility=none])';
const CONCEALED = selector(CONCEALING);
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
function readLabel({ flavor }: Fields): unknown {
  if (typeof flavor !== 'string' || !/[<&]/.test(flavor)) return flavor;
  try {
    const fragment = parseFragment(flavor.slice(0, LONGEST_FLAVOR));
    return readShownText(HEADING.first(fragment) ?? fragment);
  } catch (error) {
    // The dice are good without their label.
    if (error instanceof Unusable) return undefined;
    throw error;
  }
}

function readShownText(node: AnyNode): string {
  if (HIDDEN.matches(node)) return '';
  return hasChildren(node) ? node.children.map(readShownText).join('') : textContent(node);
}

/** Foundry flags the message that shows a draw from a table. A module may keep only its markup. */
function isTableDraw({ flags, content }: Fields): boolean {
  const isFlagged = Boolean(asFields(asFields(flags).core).RollTable ?? asFields(flags)['core.RollTable']);
  return isFlagged || (typeof content === 'string' && content.includes('class="table-draw"'));
}

/** The rolls of one kind in a message's HTML. */
function readContentRolls(content: string, kind: typeof ANY_ROLL): Roll[] {
  const fragment = parseFragment(content);
  const hidden = new Set(CONCEALED.outermost(fragment).flatMap((part) => [part, ...kind.outermost(part)]));
  return kind.outermost(fragment).map((element) => ({
    ...(INLINE_ROLL.matches(element) ? readInlineRoll(element) : readRenderedRoll(element)),
    secret: hidden.has(element),
  }));
}

function listRolls(record: Fields): Message['rolls'] {
  const { content } = record;
  const stored = listStoredRolls(record);
  const isDraw = isTableDraw(record);
  const label = stored.length > 0 ? toName(readLabel(record)) : undefined;
  const own = isDraw ? [skipTableDraw] : stored.map((roll) => () => ({ ...readStoredRoll(roll), label }));
  if (!showsRolls(content)) return own;
  // A `.dice-roll` shows the message's own roll, if it has one. An inline roll in a table's result is a real one.
  return [...own, () => readContentRolls(content, own.length > 0 ? INLINE_ROLL : ANY_ROLL)];
}

export function readFoundryMessage(record: Fields, line: number): Message {
  const { _id: id, timestamp, _stats: stats } = record;
  return {
    id: typeof id === 'string' && id !== '' ? id : JSON.stringify(record),
    where: typeof id === 'string' ? `line ${line}, message ${id.slice(0, 20)}` : `line ${line}`,
    time: parseTime(timestamp) ?? parseTime(asFields(stats).createdTime),
    speaker: toName(readSpeaker(record)),
    secret: isSecret(record),
    rolls: listRolls(record),
  };
}
