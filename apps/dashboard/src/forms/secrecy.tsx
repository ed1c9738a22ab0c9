import type { ComponentChildren } from 'preact';
import { AudienceLine, audienceOf, readersOf, RollAudience } from '../feed/audience.js';
import { lastNoteVisibility, secretRollChoices } from '../feed/roll-choices.js';
import type { Table } from '../ledger/index.js';
import { asText, type Input } from './schema.js';

/** How a form treats the choice of who will see what it sends. */
interface Secrecy {
  /** The secret choices that the user has made before, which the form starts from. */
  start?(table: Table): Input;
  /** Says who will see it, as the form is filled in. */
  audience(table: Table, values: Input): ComponentChildren;
  remember?(table: Table, sent: Input): void;
}

/** Keyed by command, and not by button, so that a form keeps secrets just as well when opened from All actions. */
export const SECRECY: Readonly<Record<string, Secrecy>> = {
  'dice.roll': {
    start: secretRollChoices,
    audience: (_, { character, visibility, formula }) => (
      <RollAudience character={asText(character)} visibility={asText(visibility)} formula={asText(formula)} />
    ),
  },
  'note.add': {
    start(table) {
      const { character, visibility } = secretRollChoices(table);
      const rollsInSecret = table.character(character)?.open === false;
      return {
        visibility: visibility ?? (rollsInSecret ? 'private' : lastNoteVisibility(table).get() || undefined),
      };
    },
    audience: ({ you }, { visibility }) => <AudienceLine seenBy={audienceOf(visibility, you.id)} />,
    remember: (table, { visibility }) => lastNoteVisibility(table).set(asText(visibility)),
  },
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
