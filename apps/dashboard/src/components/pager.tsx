import { joined } from '../wording.js';

interface Props<Cursor> {
  /** What the list holds, if the buttons are to name it. */
  of?: string;
  after: Cursor | undefined;
  next: Cursor | null;
  onChange: (after: Cursor | undefined) => void;
}

/** The buttons under one page of a list that is read newest first. */
export const Pager = <Cursor,>({ of, after, next, onChange }: Props<Cursor>) => (
  <div class="buttons">
    {after !== undefined && <button onClick={() => onChange(undefined)}>{joined(['Latest', of])}</button>}
    {next !== null && <button onClick={() => onChange(next)}>{joined(['Earlier', of])}</button>}
  </div>
);
