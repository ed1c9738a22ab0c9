/** Not `instanceof`: where the driver is loaded twice in a process, its addon throws the first copy's class. */
export function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}
