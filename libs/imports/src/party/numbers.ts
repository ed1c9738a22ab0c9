/** What people type, and spreadsheets write, for a cell with nothing in it. */
export const isBlank = (cell: string): boolean => /^([-–—?]*|n\/?a|none|null)$/i.test(cell);

const NUMBER = /^([+-]?) ?([\d.,'’ ]*\d)(-?) ?([a-z]{0,12})\.?$/i;

/** Thousands in threes, or in India's twos, under one mark; then perhaps decimals under another. */
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;
const PLAIN = /^(\d*)()(?:[.,](\d+))?$/;

/** As a cell in the scientific format is written: 1.20E+03. */
const SCIENTIFIC = /^[+-]?\d(?:[.,]\d+)?e[+-]\d{1,3}$/i;

/** Suffixes that are not units: "2k" does not mean 2, and "4 Mar" is what a spreadsheet makes of 4/3. */
const NO_UNIT =
  /^([kmb]|bn|mn|mio|mil|hundred|thousand|[mb]illions?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|[eyt]|ust|t?ember|ober)?)$/i;

export interface Amount {
  readonly value: number;
  /** Such as `gp` or `ft`, in lower case. */
  readonly unit: string;
}

/**
 * A number in any of the ways that spreadsheets write one. Everything on a sheet is whole, so `1,200` and `1.200` can
 * only be twelve hundred.
 */
export function parseAmount(cell: string): Amount | undefined {
  if (cell.length > 40) return undefined;
  const typed = cell
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replace(/^'|^="|"$/g, '')
    .replace(/^\((.*)\)$/, '-$1');
  if (SCIENTIFIC.test(typed)) return { value: Number(typed.replace(',', '.')) + 0, unit: '' };
  const [, before, digits = '', after, unit = ''] = NUMBER.exec(typed) ?? [];
  const [, whole, , decimals = '0'] = GROUPED.exec(digits) ?? PLAIN.exec(digits) ?? [];
  if (before === undefined || whole === undefined || NO_UNIT.test(unit)) return undefined;
  const size = Number(`${whole.replace(/\D/g, '')}.${decimals}`);
  return { value: before === '-' || after === '-' ? 0 - size : size, unit: unit.toLowerCase() };
}
