import type { CommandInput, CommandName, Intent, Offer } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { Confirm, useRequest } from '../components/index.js';
import { NotSent, useTable } from '../ledger/index.js';
import { useActions } from './actions.js';
import { CommandForm, type FormOptions } from './command-form.js';
import { problemText } from './problem-text.js';
import { pricesIn, Quotes, warningsIn } from './quotes.js';
import type { Input } from './schema.js';
import { titleOf, withCommandTitles } from './titles.js';
import { askOffers, startOf, useOffers } from './use-offers.js';

// These buttons ask the server for an offer: what the rules would say to their command now. Each shows its price, is
// dimmed with the reason while it would be refused, and draws nothing if the viewer may never send it.

interface ButtonProps<Name> {
  command: Name;
  primary?: boolean;
  /** For a screen reader, where the button's text is too short. */
  label?: string;
  children?: ComponentChildren;
}

interface OfferButtonProps extends ButtonProps<string> {
  intent: Intent;
  busy?: boolean;
  onClick: (event: MouseEvent) => void;
}

const refusalIn = (offer: Offer | undefined) => (offer?.status === 'refused' ? offer.problem : undefined);

function OfferButton({ command, intent, primary, label, busy, onClick, children }: OfferButtonProps) {
  const { summary = '', schema } = useTable().command(command) ?? {};
  const { report } = useActions();
  const { offers, matching, pending } = useOffers([intent]);
  const id = useId();
  const offer = matching ? offers[0] : undefined;
  const refusal = refusalIn(offer);
  if (refusal?.status === 403) return null;
  const reason = refusal && problemText(refusal, schema);
  const remark =
    reason ??
    pricesIn(offer)
      .map(({ text }) => text)
      .join(' · ');
  return (
    // It is not `disabled`, so that a finger or the keyboard can still reach it and ask why.
    <button
      type="button"
      class={primary && !reason ? 'primary' : undefined}
      title={reason ?? withCommandTitles(summary)}
      aria-label={label}
      aria-busy={busy}
      aria-disabled={reason ? true : undefined}
      aria-describedby={remark ? id : undefined}
      data-offer={pending ? 'pending' : (offer?.status ?? 'unknown')}
      onClick={(event) => (reason && !pending ? report(new NotSent(reason)) : onClick(event))}
    >
      {children ?? titleOf(command)}
      {remark && (
        <small id={id} class={reason ? 'reason' : 'price'} aria-hidden>
          {remark}
        </small>
      )}
    </button>
  );
}

/** Sends a command in one click. If the rules warn of something, it asks first. */
export function SendButton<Name extends CommandName>({
  input,
  ...button
}: ButtonProps<Name> & { input: CommandInput<Name> }) {
  const table = useTable();
  const { send, report, show } = useActions();
  const { run, busy } = useRequest();
  const { command, label, children } = button;
  const offered = table.command(command);
  if (!offered || !table.may(command)) return null;
  const intent = { command, input: input as Input };
  const title = typeof children === 'string' ? children : (label ?? titleOf(command));

  const press = async () => {
    const [offer] = await askOffers(table, [intent]);
    const refusal = refusalIn(offer);
    if (refusal) throw new NotSent(problemText(refusal, offered.schema));
    if (offer?.status === 'incomplete')
      show(<CommandForm command={offered} given={intent.input} title={title} />);
    else if (warningsIn(offer).length === 0) await send(command, intent.input);
    else
      show(
        <Confirm title={`${title}?`} verb={title} onConfirm={() => send(command, intent.input)}>
          <Quotes offer={offer} />
        </Confirm>,
      );
  };
  // Ignore the second click of a double click: by then another button may have taken this one’s place.
  const onClick = ({ detail }: MouseEvent) => detail < 2 && run(() => press().catch(report));
  return <OfferButton {...button} intent={intent} busy={busy} onClick={onClick} />;
}

type FormButtonProps<Name extends CommandName> = ButtonProps<Name> &
  Omit<FormOptions, 'given' | 'start'> & {
    given?: Partial<CommandInput<Name>>;
    start?: Partial<CommandInput<Name>>;
  };

/** Opens a command's form. */
export function FormButton<Name extends CommandName>(props: FormButtonProps<Name>) {
  const { command } = props;
  const table = useTable();
  const { show } = useActions();
  const offered = table.command(command);
  if (!offered || !table.may(command)) return null;
  const open = () => show(<CommandForm {...props} command={offered} />);
  return (
    <OfferButton {...props} intent={startOf(command, props.given)} onClick={open}>
      {props.children ?? props.title}
    </OfferButton>
  );
}
