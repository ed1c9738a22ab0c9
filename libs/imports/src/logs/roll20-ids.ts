const DIGITS = '-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz';
const ROLL20_OPENED = Date.UTC(2012, 0);

/** A Roll20 id starts with the time at which it was made, in eight digits of base 64. */
export function parseIdTime(id: string): number | undefined {
  if (!/^-[\w-]{19}$/.test(id)) return undefined;
  let time = 0;
  for (const digit of id.slice(0, 8)) time = time * DIGITS.length + DIGITS.indexOf(digit);
  return time >= ROLL20_OPENED ? time : undefined;
}
