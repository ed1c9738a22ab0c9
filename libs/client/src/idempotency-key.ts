/** 128 random bits. Browsers have no `crypto.randomUUID` on a plain-http address, such as a table's LAN. */
export function newIdempotencyKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
