import type { OfferedCommand } from '@ledger/client';
import { ForkDialog } from '../chronicle/fork-dialog.js';
import { saveFile } from '../components/index.js';
import type { Table } from '../ledger/table.js';
import { Invitation } from '../table/invitation.js';
import type { Actions } from './actions.js';
import { CommandForm } from './command-form.js';
import { titleOf } from './titles.js';

export interface PaletteItem {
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
  [/^invite/, 'add member player link'],
  [/^export/, 'download save backup'],
];

export const searchTextOf = (text: string): string =>
  [text, ...ALSO_CALLED.flatMap(([pattern, words]) => (pattern.test(text) ? [words] : []))].join(' ');

/** The viewer's commands, and the actions that have routes of their own. */
export function paletteItems(table: Table, { show, close, report }: Actions): PaletteItem[] {
  const { api, at, campaign, commands, isGm, shown } = table;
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
    ...commands.map((command) => {
      const { name, summary } = command;
      return {
        name,
        title: titleOf(name),
        summary,
        command,
        choose: () => show(<CommandForm command={command} />),
      };
    }),
    ...(isGm ? forTheGm : []),
    exporting,
  ];
}
