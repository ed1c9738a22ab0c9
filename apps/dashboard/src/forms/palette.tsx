import type { OfferedCommand } from '@ledger/client';
import type { TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import { ForkDialog } from '../chronicle/fork-dialog.js';
import { Badge, Dialog, Empty, onSubmit, saveFile, TextInput } from '../components/index.js';
import { handoutDialogFor } from '../journal/journal-tab.js';
import { GAMES, type Table, useTable } from '../ledger/index.js';
import { Invitation } from '../table/invitation.js';
import { ChooseEntry } from '../time/correct.js';
import { joined, listed } from '../wording.js';
import { type Actions, useActions } from './actions.js';
import { CommandForm } from './command-form.js';
import { problemText } from './problem-text.js';
import { titleOf, withCommandTitles } from './titles.js';
import { startOf, TYPING_PAUSE_MS, useOffers } from './use-offers.js';

interface PaletteItem {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  /** Left out for an action that is no command. */
  readonly command?: OfferedCommand;
  readonly choose: () => void;
}

/** Other words that people type for what a text speaks of. */
const ALSO_CALLED: readonly (readonly [RegExp, string])[] = [
  [/hit.points|damage|heal/i, 'hp health'],
  [/\bxp\b/i, 'experience'],
  [/^encounter/, 'initiative combat'],
  [/resource/, 'gold money slots ammunition'],
  [/^item|^stash/, 'inventory gear loot treasure steal'],
  [/^handout/, 'journal letter clue'],
  [/^invite/, 'add member player link'],
  [/^export/, 'download save backup'],
];

const searchTextOf = (text: string): string =>
  [text, ...ALSO_CALLED.flatMap(([pattern, words]) => (pattern.test(text) ? [words] : []))].join(' ');

/** An entry or a handout is chosen by what it says, which a form's own list does not have. */
function dialogFor(command: OfferedCommand) {
  if (command.name === 'ledger.correct') return <ChooseEntry />;
  return command.name.startsWith('handout.') ? handoutDialogFor(command) : <CommandForm command={command} />;
}

/** The viewer's commands, and the actions that have routes of their own. */
function paletteItems(table: Table, { show, close, report }: Actions): PaletteItem[] {
  const { api, at, campaign, commands, isGm, managesKeys, shown } = table;
  const forTheGm: PaletteItem[] = [
    {
      name: 'invite',
      title: 'Invite someone',
      summary: 'Make a link for a player, a GM or an observer',
      choose: () => show(<Invitation />),
    },
    {
      name: 'fork',
      title: 'Fork',
      summary: 'Make a second campaign that branches off here',
      choose: () => show(<ForkDialog at={at} />),
    },
  ];
  const exporting: PaletteItem = {
    name: 'export',
    title: 'Export',
    summary: 'Save the ledger as you may see it',
    choose() {
      close();
      saveFile(`${campaign.id}-${shown}.jsonl`, api.export({ at })).catch(report);
    },
  };
  return [
    ...commands.map((command) => ({
      ...command,
      title: titleOf(command.name),
      command,
      choose: () => show(dialogFor(command)),
    })),
    ...(isGm && managesKeys ? forTheGm : []),
    exporting,
  ];
}

/** Says which actions the list leaves out for this viewer. */
function explainMissing({ isGm, you, campaign, outside, gameTitle }: Table): string {
  const games = [...GAMES, ...outside.flatMap(({ name, readModel }) => (readModel ? [] : name))];
  const unplayed = games.filter((game) => !campaign.rulesets.includes(game)).map(gameTitle);
  return joined([
    !isGm && 'Some actions are only the GM’s.',
    you.via !== undefined && 'You are using an extra key, which may be limited to some.',
    unplayed.length > 0 &&
      `This campaign leaves out ${listed(unplayed)}. ${isGm ? 'You' : 'The GM'} can add a game with “${titleOf('campaign.configure')}”.`,
  ]);
}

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
        {found.length === 0 && <Empty>No action of yours matches that. {explainMissing(table)}</Empty>}
        <ul>
          {found.map((item) => {
            const { name, title, summary, command, choose } = item;
            const reason = reasonAgainst(item);
            return (
              <li key={name}>
                <button type="button" data-command={name} onClick={choose}>
                  <strong>{title}</strong>{' '}
                  {command?.ruleset && <Badge>{table.gameTitle(command.ruleset)}</Badge>}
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
