import type { CommandInput, CommandName } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useTable } from '../ledger/table.js';
import { useAttempt } from '../parts/use-attempt.js';
import { useActions } from './actions.js';
import type { Asking } from './command-form.js';

import { inTableWords, titleOf } from './titles.js';

// Each of these is on the page only while the viewer may send its command.

interface ButtonProps<Name> {
  command: Name;
  primary?: boolean;
  /** For a screen reader, where the button's text is too short. */
  label?: string;
  children?: ComponentChildren;
}

function CommandButton({
  command,
  primary,
  label,
  busy,
  onClick,
  children,
}: ButtonProps<string> & { busy?: boolean; onClick: (event: MouseEvent) => void }) {
  const table = useTable();
  if (!table.may(command)) return null;
  return (
    <button
      type="button"
      class={primary ? 'primary' : undefined}
      title={inTableWords(table.command(command)?.summary ?? '')}
      aria-label={label}
      aria-busy={busy}
      onClick={onClick}
    >
      {children ?? titleOf(command)}
    </button>
  );
}

/** Sends a command in one click. */
export function Do<Name extends CommandName>({
  input,
  ...button
}: ButtonProps<Name> & { input: CommandInput<Name> }) {
  const { send, report } = useActions();
  const { attempt, busy } = useAttempt();
  // The second click of a double click would land on whatever the first one left there.
  const onClick = ({ detail }: MouseEvent) =>
    detail < 2 && attempt(() => send(button.command, input).catch(report));
  return <CommandButton {...button} busy={busy} onClick={onClick} />;
}

type AskProps<Name extends CommandName> = ButtonProps<Name> &
  Omit<Asking, 'given' | 'start'> & {
    given?: Partial<CommandInput<Name>>;
    start?: Partial<CommandInput<Name>>;
  };

/** Opens a command's form. */
export function Ask<Name extends CommandName>({
  command,
  primary,
  label,
  children,
  ...asking
}: AskProps<Name>) {
  const { ask } = useActions();
  return (
    <CommandButton command={command} primary={primary} label={label} onClick={() => ask(command, asking)}>
      {children ?? asking.title}
    </CommandButton>
  );
}
