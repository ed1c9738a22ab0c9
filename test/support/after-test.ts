const pending: (() => unknown)[] = [];

/** Runs when the test ends, the last added first. */
export const afterTest = (work: () => unknown) => void pending.push(work);

/** ./jest/setup.ts calls this after every test. */
export async function cleanUp() {
  while (pending.length > 0) await pending.pop()();
}
