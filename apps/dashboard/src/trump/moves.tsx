import type { CommandName, Intent, Offer } from '@ledger/client';
import { Fragment, type VNode } from 'preact';
import { Menu } from '../components/index.js';
import { FormButton, SendButton, startOf, useOffers } from '../forms/index.js';

/** Where a move's button goes. A `usual` one is in the row while the rules allow it, and otherwise in the menu. */
export type Place = 'row' | 'usual' | 'menu' | 'nowhere';

type SendProps<Name extends CommandName> = Parameters<typeof SendButton<Name>>[0];
type FormProps<Name extends CommandName> = Parameters<typeof FormButton<Name>>[0];

export interface Move {
  readonly place: Place;
  readonly button: VNode;
  /** The same intent that the button asks about, so that one offer serves both. */
  readonly intent: Intent;
}

/** A move that one click sends. */
export const click = <Name extends CommandName>(place: Place, props: SendProps<Name>): Move => ({
  place,
  button: <SendButton {...props} />,
  intent: { command: props.command, input: props.input },
});

/** A move that opens a form. */
export const form = <Name extends CommandName>(place: Place, props: FormProps<Name>): Move => ({
  place,
  button: <FormButton {...props} />,
  intent: startOf(props.command, props.given),
});

/** Refusals that nobody needs explained, such as that a gate which is not there cannot be closed. */
const OBVIOUS = [
  'not-dominated',
  'not-dominating',
  'already-dominating',
  'already-total',
  'no-gate',
  'gate-open',
  'no-conflict',
  'nothing-to-change',
];

function placeOf({ place }: Move, offer: Offer | undefined): Place {
  if (place === 'row' || place === 'nowhere') return place;
  if (offer?.status === 'refused') return OBVIOUS.includes(offer.problem?.code ?? '') ? 'nowhere' : 'menu';
  return place === 'usual' && offer ? 'row' : 'menu';
}

/**
 * A row of what can be done now, with the rest in a menu that says why not. The list must keep its length and order,
 * since older offers stand in while new ones are fetched.
 */
export function Moves({ moves, menu }: { moves: readonly Move[]; menu: string }) {
  const { offers } = useOffers(moves.map((move) => move.intent));
  const buttonsIn = (place: Place) =>
    moves.flatMap((move, index) =>
      placeOf(move, offers[index]) === place ? [<Fragment key={index}>{move.button}</Fragment>] : [],
    );
  const others = buttonsIn('menu');
  return (
    <>
      {buttonsIn('row')}
      {others.length > 0 && <Menu label={menu}>{others}</Menu>}
    </>
  );
}
