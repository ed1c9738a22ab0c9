import type { Character } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import {
  AS_TYPED,
  CharacterName,
  Dialog,
  ErrorMessage,
  onSubmit,
  TextInput,
  useIsShown,
} from '../components/index.js';
import { describeFailure, DialogButton, useActions } from '../forms/index.js';
import { isProblem, useTable } from '../ledger/index.js';
import { isolate } from '../wording.js';
import { type Direction, parseChange } from './typed-change.js';

export function HitPointBar({ of: { hitPoints } }: { of: Pick<Character, 'hitPoints'> }) {
  if (!hitPoints) return null;
  const { current, max, temporary } = hitPoints;
  const share = Math.max(0, Math.min(1, current / (max || 1)));
  return (
    <span
      class="hit-points"
      role="img"
      aria-label={`${current} of ${max} hit points${temporary > 0 ? `, and ${temporary} temporary` : ''}`}
    >
      <span
        class={`bar ${share > 0.5 ? 'good' : share > 0.25 ? 'warn' : 'bad'}`}
        style={{ '--share': share }}
      />
      <span class={current > 0 ? '' : 'error-text'}>
        <strong>{current}</strong>/{max}
        {temporary > 0 && ` +${temporary}`}
      </span>
    </span>
  );
}

function describeError(error: unknown): string {
  const invalid = isProblem(error) && error.problem.errors?.[0];
  return invalid ? `That ${invalid.message}.`.replace(/\.\.$/, '.') : describeFailure(error);
}

export function HitPointControls({ of, onSent }: { of: Character; onSent?: () => void }) {
  const { id, name, hitPoints } = of;
  const { plays, may } = useTable();
  const { send, report } = useActions();
  const isShown = useIsShown();
  const [typed, setTyped] = useState('');
  const [message, setMessage] = useState<string>();
  if (!hitPoints || !plays(id) || !may('character.damage')) return null;

  // The box empties at once, so that the next change can be typed while this one is on its way.
  const apply = (pressed?: Direction) => {
    const change = parseChange(typed, pressed);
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
          {...AS_TYPED}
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

/** A button that opens a character's hit points, for those who may change them. */
export function HitPointsButton({ of, children }: { of: Character; children: ComponentChildren }) {
  const { plays, may } = useTable();
  const { close } = useActions();
  const dialog = (
    <Dialog title={`${isolate(of.name)}’s hit points`}>
      <HitPointControls of={of} onSent={close} />
    </Dialog>
  );
  return (
    <DialogButton disabled={!of.hitPoints || !plays(of.id) || !may('character.damage')} opens={dialog}>
      {children}
    </DialogButton>
  );
}

/** Everyone's hit points at a glance, so that a fight needs no change of tab. */
export function Party() {
  const living = useTable().cast.filter(({ hitPoints }) => hitPoints);
  if (living.length === 0) return null;
  return (
    <ul class="party" aria-label="Hit points" tabIndex={0}>
      {living.map((one) => (
        <li key={one.id}>
          <HitPointsButton of={one}>
            <CharacterName id={one.id} />
            <HitPointBar of={one} />
          </HitPointsButton>
        </li>
      ))}
    </ul>
  );
}
