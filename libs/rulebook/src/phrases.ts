/** "1 card", "3 cards". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${Math.abs(count) === 1 ? one : many}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly (string | number)[], conjunction = 'and'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1) ?? ''}`;
}

/** "a, b and 3 more". */
export function listedUpTo(most: number, items: readonly (string | number)[]): string {
  return listed(items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items);
}

export const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));

/** "+2", "-5". */
export function signed(value: number): string {
  return value < 0 ? String(value) : `+${value}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** " (a reason)", or nothing. */
export function aside(text: string | null | undefined): string {
  return text ? ` (${text})` : '';
}
