import { joined } from '../wording.js';

interface Props {
  /** What the list holds, if the buttons are to name it. */
  of?: string;
  after: number | undefined;
  next: number | null;
  onChange: (after: number | undefined) => void;
}

/** The buttons under one page of a list that is read newest first. */
export const Pager = ({ of, after, next, onChange }: Props) => (
  <div class="buttons">
    {after !== undefined && <button onClick={() => onChange(undefined)}>{joined(['Latest', of])}</button>}
    {next !== null && <button onClick={() => onChange(next)}>{joined(['Earlier', of])}</button>}
  </div>
);
