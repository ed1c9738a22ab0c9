import { useEffect, useState } from 'preact/hooks';
import { useListener } from '../components/index.js';
import { type Table, useTable } from '../ledger/index.js';
import { storedJson, storedValue } from '../storage.js';

export type Visibility = 'public' | 'private' | 'blind';

interface RollChoices {
  /** Who rolls: a character's id, or '' for the table. Absent until the user has chosen or rolled. */
  readonly character?: string;
  /** Who sees rolls. Without it, a roll goes with the character's sheet. */
  readonly visibility?: Visibility;
  /** The member whom private rolls are whispered to. */
  readonly to?: string;
}

interface Stored<Value> {
  get(): Value | undefined;
  set(value: Value | undefined): void;
}

/** A member's choice in one campaign. A fork or an imported copy starts from the choice in its original. */
function storedChoice<Value>(
  { campaign: { id, origin }, you }: Table,
  storedAs: (name: string) => Stored<Value>,
  none: Value,
): Stored<Value> {
  const stored = storedAs(`${id}.${you.id}`);
  if (origin.from !== null && stored.get() === undefined)
    stored.set(storedAs(`${origin.from}.${you.id}`).get() ?? none);
  return stored;
}

const storedRollChoices = (table: Table) =>
  storedChoice(table, (name) => storedJson<RollChoices>(`roll.${name}`), {});

/** The visibility of the viewer's last note, or '' if that was public. */
export const lastNoteVisibility = (table: Table) =>
  storedChoice(table, (name) => storedValue('localStorage', `note.${name}`), '');

/**
 * The character who rolls. One who leaves play stays chosen, and the roll is refused, because falling back to another
 * could make a secret roll public.
 */
const rollerOf = ({ isGm, cast, plays }: Table, { character }: RollChoices): string =>
  character ?? (isGm ? '' : (cast.find(({ id }) => plays(id))?.id ?? ''));

const whisperedTo = ({ to, visibility }: RollChoices) => (to && visibility === 'private' ? [to] : undefined);

/**
 * The roll box's choices that other roll forms start from. "In the open" is left out, since it was chosen for one
 * character.
 */
export function secretRollChoices(table: Table) {
  const choices = storedRollChoices(table).get() ?? {};
  return {
    character: rollerOf(table, choices) || undefined,
    visibility: choices.visibility === 'public' ? undefined : choices.visibility,
    to: whisperedTo(choices),
  };
}

/** Another tab's change fires `storage`, but a frozen or hidden tab may miss that, so it also checks when it wakes. */
const MAY_HAVE_CHANGED = ['storage', 'pageshow', 'focus', 'visibilitychange'] as const;

/**
 * The roll box's choices. They are kept in the browser's storage and nowhere else, so that every tab shows what its next
 * roll will use, and nothing but the user makes that roll public.
 */
export function useRollChoices() {
  const table = useTable();
  const stored = storedRollChoices(table);
  const [, setChanges] = useState(0);
  const redraw = () => setChanges((changes) => changes + 1);
  useListener(MAY_HAVE_CHANGED, redraw);
  useEffect(redraw, []);

  const choices = stored.get() ?? {};
  const choose = (changes: RollChoices) => {
    stored.set({ ...stored.get(), ...changes });
    redraw();
  };
  /** Keeps the roller who was shown by default. It never replaces a choice, which another tab may have just made. */
  const keep = (character: string) => choose({ character, ...stored.get() });
  return {
    who: rollerOf(table, choices),
    visibility: choices.visibility,
    to: whisperedTo(choices),
    choose,
    keep,
  };
}
