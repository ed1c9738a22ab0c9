import type { ComponentChildren } from 'preact';
import { AudienceLine, audienceOf, readersOf, RollAudience } from '../feed/audience.js';
import { lastNoteVisibility, secretRollChoices } from '../feed/roll-choices.js';
import type { Table } from '../ledger/index.js';
import { asList, asText, type Input } from './schema.js';

/** How a form treats the choice of who will see what it sends. */
interface Secrecy {
  /** The secret choices that the user has made before, which the form starts from. */
  start?(table: Table): Input;
  /** Says who will see it, as the form is filled in. */
  audience(table: Table, values: Input): ComponentChildren;
  remember?(table: Table, sent: Input): void;
}

const recipientsIn = ({ to }: Input) => asList(to).map(asText);

/** For a command that shows something to the members in `to`, and with none of them to everyone. */
const TO_SOME_OR_ALL: Secrecy = {
  audience: ({ you }, values) => (
    <AudienceLine seenBy={audienceOf(undefined, you.id, recipientsIn(values))} />
  ),
};

/** For a note, and for what is addressed as one. */
const WORDS: Secrecy = {
  start(table) {
    const { character, visibility, to } = secretRollChoices(table);
    const rollsInSecret = table.character(character)?.open === false;
    return {
      to,
      visibility: visibility ?? (rollsInSecret ? 'private' : lastNoteVisibility(table).get() || undefined),
    };
  },
  audience: ({ you }, values) => (
    <AudienceLine seenBy={audienceOf(values.visibility, you.id, recipientsIn(values))} />
  ),
  remember(table, { visibility, to }) {
    if (!to) lastNoteVisibility(table).set(asText(visibility));
  },
};

/** Keyed by command, and not by button, so that a form keeps secrets just as well when opened from All actions. */
export const SECRECY: Readonly<Record<string, Secrecy>> = {
  'dice.roll': {
    start: secretRollChoices,
    audience: (_, values) => (
      <RollAudience
        character={asText(values.character)}
        visibility={asText(values.visibility)}
        to={recipientsIn(values)}
        formula={asText(values.formula)}
      />
    ),
  },
  'note.add': WORDS,
  'custom.record': WORDS,
  'handout.create': {
    audience: ({ you }) => (
      <AudienceLine seenBy={audienceOf('private', you.id)} unless=", until it is shown" />
    ),
  },
  'handout.show': TO_SOME_OR_ALL,
  'item.identify': TO_SOME_OR_ALL,
  'item.miss': TO_SOME_OR_ALL,
  'ledger.disclose': TO_SOME_OR_ALL,
  'character.create': {
    audience: (_, { kind, player }) => (
      <p>
        <small>Hit points, XP and rolls: </small>
        <AudienceLine seenBy={readersOf({ open: kind !== 'npc', player: asText(player) || null })} />
      </p>
    ),
  },
  'trump.set-trap': {
    audience: ({ nameOf }, { character }) => (
      <p class="advice">
        {character
          ? `The GM and whoever plays ${nameOf(asText(character))} can read this trap.`
          : 'Only the GM can read this trap, until it springs.'}
      </p>
    ),
  },
};
