import type { Character } from '@ledger/client';
import { useState } from 'preact/hooks';
import { ErrorMessage, onSubmit, TextInput, useIsShown } from '../components/index.js';
import { useActions } from '../forms/actions.js';
import { isolate } from '../isolate.js';
import { errorText, isProblem } from '../ledger/server.js';
import { useTable } from '../ledger/table.js';
import { changeIn, type Direction } from './typed-change.js';

function describeError(error: unknown): string {
  const invalid = isProblem(error) && error.problem.errors?.[0];
  return invalid ? `That ${invalid.message}.`.replace(/\.\.$/, '.') : errorText(error);
}

export function HitPointControls({
  of: { id, name, hitPoints },
  onSent,
}: {
  of: Character;
  onSent?: () => void;
}) {
  const { plays, may } = useTable();
  const { send, report } = useActions();
  const isShown = useIsShown();
  const [typed, setTyped] = useState('');
  const [message, setMessage] = useState<string>();
  if (!hitPoints || !plays(id) || !may('character.damage')) return null;

  // The box empties at once, so that the next change can be typed while this one is on its way.
  const apply = (pressed?: Direction) => {
    const change = changeIn(typed, pressed);
    setMessage('error' in change ? change.error : undefined);
    if ('error' in change) return;
    setTyped('');
    send(`character.${change.direction}`, { character: id, ...change.size }).then(
      () => isShown() && onSent?.(),
      (error: unknown) => {
        if (!isShown()) report(error);
        setMessage(describeError(error));
        setTyped((since) => since || typed);
      },
    );
  };
  const buttonFor = (direction: Direction, text: string) => (
    <button
      type="button"
      class={direction === 'heal' ? 'good' : 'bad'}
      aria-label={`${text} ${isolate(name)}`}
      onClick={({ detail }) => (detail < 2 || typed) && apply(direction)}
    >
      {text}
    </button>
  );
  return (
    <>
      <form class="joined" onSubmit={onSubmit(() => apply())}>
        <TextInput
          aria-label={`Hit points or dice for ${isolate(name)}`}
          title="Enter deals damage, or heals if you start with a plus"
          placeholder="8, +3, 2d6"
          autoComplete="off"
          autoCapitalize="off"
          value={typed}
          onText={setTyped}
        />
        {buttonFor('damage', 'Damage')}
        {buttonFor('heal', 'Heal')}
      </form>
      <ErrorMessage text={message} />
    </>
  );
}
