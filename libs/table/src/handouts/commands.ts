import {
  admits,
  type AliasContext,
  answeringTo,
  anyPlayer,
  type Audience,
  audienceOfRecipients,
  command,
  type CommandContext,
  CommandInput,
  EVERYONE,
  forbid,
  GM_ONLY,
  gmAndAllOf,
  id,
  idIn,
  type Input,
  isolate,
  itemChoices,
  name,
  needsOneOf,
  newId,
  OptionalField,
  prose,
  RecipientsField,
  refuse,
  RequiredField,
  sightOf,
  unknown,
  withChoices,
} from '@ledger/rulebook';
import { castOf } from '../state.js';
import {
  handoutAmended,
  handoutCreated,
  handoutRemarked,
  handoutShown,
  handoutTitled,
  handoutWritten,
} from './events.js';
import { authorsAudience, type Handout, handouts, readersOf } from './state.js';
import { handoutList } from './view.js';

export const REFUSALS = ['not-your-handout', 'too-many-editions'] as const;

/** The most editions of one handout, and the most times that it can be shown. */
const MOST_EDITIONS = 1000;

/** An edition's own event, a title, a text and a remark. Blanks stand in for those that it lacks. */
const EVENTS_IN_AN_EDITION = 4;

type Asking = Pick<AliasContext, 'state' | 'sender'>;

const isKnown = ({ state, sender }: Asking, handout: Handout) =>
  readersOf(handout).some((audience) => admits(audience, sightOf(sender), castOf(state)));

const knownAs = (context: Asking, name: string) =>
  answeringTo(handouts.of(context.state), name).filter((handout) => isKnown(context, handout));

/** The id of the handout that the sender means by an id or an alias. Their own come first. */
export function handoutMeant(context: Asking, typed: string): string {
  const known = knownAs(context, typed);
  return (known.find(({ author }) => author === context.sender.id) ?? known[0])?.id ?? typed;
}

function ownHandout(context: CommandContext, id: string): Handout {
  const { state, sender } = context;
  const handout = handouts.find(state, id);
  if (!handout || !(handout.author === sender.id || isKnown(context, handout))) unknown('handout', id);
  if (sender.role !== 'gm' && handout.author !== sender.id)
    forbid('not-your-handout', 'Only its author or the GM may show or amend a handout.');
  return handout;
}

/** Emits an edition's words. They follow its own event, in this order. */
function write(
  context: CommandContext,
  handout: string,
  words: Input<WordsInput>,
  audience: Audience,
): number[] {
  const { title, text, note } = words;
  const shown = [
    ...(title === undefined ? [] : [context.emit(handoutTitled, { handout, title }, audience)]),
    ...(text === undefined ? [] : [context.emit(handoutWritten, { handout, text }, audience)]),
  ];
  if (note !== undefined) context.emit(handoutRemarked, { handout, note }, audience);
  if (audience !== EVERYONE) context.pad(EVENTS_IN_AN_EDITION - context.events.length, audience);
  return shown;
}

interface WordsInput extends CommandInput {
  title?: string;
  text?: string;
}

const writing = { sender: anyPlayer, redactable: ['title', 'text'] };

class CreateInput extends CommandInput {
  @OptionalField(id, 'Whoever is shown the handout can read its id. A number is used if it is left out')
  id?: string;
  @RequiredField(name, 'What it is called') title!: string;
  @RequiredField(prose, 'What it says, in Markdown') text!: string;
}

export const createHandout = command({
  name: 'handout.create',
  summary: 'Prepare a letter, a clue or a page of a journal. Only you and the GM see it until it is shown',
  input: CreateInput,
  ...writing,
  retractable: true,
  decide(input, context) {
    const { state, sender, seq } = context;
    // Only the GM knows every id, so the one that a player asks for becomes an alias.
    const [asked, alias] = sender.role === 'gm' ? [input.id] : [undefined, input.id];
    if (alias !== undefined && knownAs(context, alias).length > 0)
      refuse('id-taken', `The handout id "${alias}" is taken. Choose another, or leave it out.`);
    const handout = newId('handout', { id: asked }, seq, (one) => handouts.of(state).has(one));
    const audience = authorsAudience({ author: sender.id });
    context.emit(
      handoutCreated,
      { handout, alias, member: sender.id, titleAt: seq + 1, textAt: seq + 2 },
      audience,
    );
    write(context, handout, input, audience);
  },
});

const handoutId = withChoices(
  idIn('handouts'),
  itemChoices(
    handoutList,
    ({ id, alias = id, author }, names) => `${alias}, by ${isolate(names.member(author))}`,
  ),
);

class HandoutInput extends CommandInput {
  @RequiredField(handoutId, 'The handout') handout!: string;
}

class AmendInput extends HandoutInput {
  @OptionalField(name, 'A new title') title?: string;
  @OptionalField(prose, 'A new text, in Markdown') text?: string;
}

const latestOf = ({ editions }: Handout) => editions.at(-1) ?? { titleAt: 0, textAt: 0 };

export const amendHandout = command({
  name: 'handout.amend',
  summary: 'Make a new edition of a handout. Whoever has been shown it gets that too',
  input: AmendInput,
  ...writing,
  decide(input, context) {
    const { handout: id, title, text } = input;
    const handout = ownHandout(context, id);
    if ((title ?? text) === undefined) needsOneOf(['text', 'title'], 'or title is required');
    if (handout.editions.length >= MOST_EDITIONS)
      refuse('too-many-editions', `A handout has at most ${MOST_EDITIONS} editions. Start a new one.`);
    context.quote('warning', 'Whoever has been shown it will read the new edition at once');
    const readers = gmAndAllOf(readersOf(handout));
    const audience = readers === EVERYONE ? EVERYONE : authorsAudience(handout);
    const titleAt = title === undefined ? latestOf(handout).titleAt : context.seq + 1;
    const textAt = text === undefined ? latestOf(handout).textAt : Math.max(titleAt, context.seq) + 1;
    const amended = context.emit(
      handoutAmended,
      { handout: id, member: context.sender.id, titleAt, textAt },
      audience,
    );
    const words = write(context, id, input, audience);
    // Its readers may not know of each other, nor its author of them.
    if (readers !== EVERYONE) context.disclose([amended, ...words], readers, GM_ONLY);
  },
});

class ShowInput extends HandoutInput {
  @RecipientsField('The members to show it to, unknown to the others. Everyone by default')
  to?: readonly string[];
}

export const showHandout = command({
  name: 'handout.show',
  summary: 'Show a handout to some members, or to everyone',
  input: ShowInput,
  sender: anyPlayer,
  decide({ handout: id, to }, context) {
    const handout = ownHandout(context, id);
    const audience = audienceOfRecipients(context, to);
    if (handout.showings.length >= MOST_EDITIONS)
      refuse('too-many-editions', `A handout can be shown ${MOST_EDITIONS} times. Start a new one.`);
    if (!to) context.quote('warning', 'Everyone will be able to read it');
    const { titleAt, textAt } = latestOf(handout);
    context.emit(handoutShown, { handout: id, member: context.sender.id, to, titleAt, textAt }, audience);
    context.disclose([titleAt, textAt], audience, audience);
  },
});
