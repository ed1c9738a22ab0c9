import type { ComponentChildren } from 'preact';
import { IconButton } from '../components/index.js';

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  blank: Row;
  most?: number | undefined;
  onChange: (rows: readonly Row[]) => void;
  children: (row: Row, change: (row: Row) => void, index: number) => ComponentChildren;
}

/** A list that grows and shrinks. */
export function Rows<Row>({ label, rows, blank, most = Infinity, onChange, children }: Props<Row>) {
  return (
    <>
      {rows.map((row, index) => (
        <div class="form-row" key={index}>
          {children(row, (changed) => onChange(rows.with(index, changed)), index)}
          <IconButton
            type="button"
            icon="close"
            aria-label={`Remove row ${index + 1} of ${label}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      {rows.length < most && (
        <button
          type="button"
          class="add"
          aria-label={`Add to ${label}`}
          onClick={() => onChange([...rows, blank])}
        >
          + Add
        </button>
      )}
    </>
  );
}
