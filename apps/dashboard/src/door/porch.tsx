import type { ComponentChildren } from 'preact';
import { Icon } from '../parts/icon.js';

/** The frame of every page that is not a table. */
export function Porch({ children }: { children: ComponentChildren }) {
  return (
    <main class="porch">
      <header>
        <Icon name="d20" />
        <h1>Campaign Ledger</h1>
        <p class="quiet">Dice you can check, secrets that keep, and undo for anything.</p>
      </header>
      {children}
    </main>
  );
}
