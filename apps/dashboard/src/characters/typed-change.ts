export type Direction = 'damage' | 'heal';

type TypedChange =
  | { readonly direction: Direction; readonly size: { amount: number } | { formula: string } }
  | { readonly error: string };

/** Reads the hit-point box. `pressed` is the button, or nothing for Enter, which heals after a plus and else damages. */
export function parseChange(typed: string, pressed?: Direction): TypedChange {
  const [, sign, size = ''] = /^([+−–-]?)\s*(.*)$/s.exec(typed.normalize('NFKC').trim()) ?? [];
  if (!size) return { error: 'Type a number, or dice such as 2d6.' };
  const signed = sign ? (sign === '+' ? 'heal' : 'damage') : undefined;
  if (signed && pressed && signed !== pressed)
    return { error: 'A plus heals and a minus damages. Drop the sign, or press the other button.' };
  return {
    direction: pressed ?? signed ?? 'damage',
    size: /^\d+$/.test(size) ? { amount: Number(size) } : { formula: size },
  };
}
