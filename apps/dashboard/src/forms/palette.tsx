import type { TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import { Badge, Dialog, Empty, onSubmit, TextInput } from '../components/index.js';
import { useTable } from '../ledger/table.js';
import { labelOf } from '../wording.js';
import { useActions } from './actions.js';
import { startOf } from './intents.js';
import { type PaletteItem, paletteItems, searchTextOf } from './palette-items.js';
import { problemText } from './problem-text.js';
import { withCommandTitles } from './titles.js';
import { TYPING_PAUSE_MS, useOffers } from './use-offers.js';

function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}

/** Offers are asked for only this many of the best matches. */
const MOST_OFFERED = 12;

/** Everything that the viewer may do, to search. */
export function Palette() {
  const table = useTable();
  const actions = useActions();

  const [typed, setTyped] = useState('');
  const words = typed.toLowerCase().split(/\s+/);
  const fits = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const found = paletteItems(table, actions)
    .filter(({ name, title, summary }) => fits(searchTextOf(`${name} ${title} ${summary}`)))
    .sort((one, other) => Number(fits(other.title)) - Number(fits(one.title)));
  const { offers } = useOffers(
    found.slice(0, MOST_OFFERED).flatMap(({ command }) => (command ? [startOf(command.name)] : [])),
    TYPING_PAUSE_MS,
  );
  const reasonAgainst = ({ name, command }: PaletteItem) => {
    const { status, problem } = offers.find((offer) => offer.command === name) ?? {};
    return status === 'refused' && problem && problemText(problem, command?.schema);
  };
  return (
    <Dialog title="All actions">
      <form class="palette" onKeyDown={moveFocus} onSubmit={onSubmit(() => found[0]?.choose())}>
        <TextInput
          aria-label="Search the actions"
          placeholder="What do you want to do?"
          value={typed}
          onText={setTyped}
        />
        {found.length === 0 && <Empty>No action of yours matches that.</Empty>}
        <ul>
          {found.map((item) => {
            const { name, title, summary, command, choose } = item;
            const reason = reasonAgainst(item);
            return (
              <li key={name}>
                <button type="button" data-command={name} onClick={choose}>
                  <strong>{title}</strong> {command?.ruleset && <Badge>{labelOf(command.ruleset)}</Badge>}
                  {summary !== title && <small>{withCommandTitles(summary)}</small>}
                  {reason && <small class="obstacle">Not now: {reason}</small>}
                </button>
              </li>
            );
          })}
        </ul>
      </form>
    </Dialog>
  );
}
