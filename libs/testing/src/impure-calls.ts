const SORTS = 'It sorts differently from machine to machine. Compare with < instead.';
const DRAWS = 'Draw with context.dice or context.pile, and make ids with newId or context.opaqueId.';
const CLOCK = 'Rules read no clock. The time in the game is gameTime(state).';

/** Runs some work, and throws if it asked for the time, for randomness or for the machine's language. */
export function withoutImpureCalls<T>(work: () => T): T {
  // It is noted as well as thrown, since a rule may catch it.
  let called: Error | undefined;
  function stop(name: string, advice: string): never {
    throw (called ??= new Error(`A rule calls ${name}. ${advice}`));
  }
  const trap = (owner: object, key: string, name: string, advice: string) =>
    [owner, key, () => stop(name, advice)] as const;
  const clock = new Proxy(Date, {
    apply: () => stop('Date()', CLOCK),
    construct: (real, given) =>
      given.length === 0 ? stop('new Date()', CLOCK) : (Reflect.construct(real, given) as Date),
  });
  const traps = [
    trap(Math, 'random', 'Math.random', DRAWS),
    trap(crypto, 'randomUUID', 'crypto.randomUUID', DRAWS),
    trap(crypto, 'getRandomValues', 'crypto.getRandomValues', DRAWS),
    trap(Date, 'now', 'Date.now', CLOCK),
    trap(performance, 'now', 'performance.now', CLOCK),
    trap(String.prototype, 'localeCompare', 'localeCompare', SORTS),
    [globalThis, 'Date', clock] as const,
  ].map(([owner, key, value]) => ({ owner, key, value, real: Object.getOwnPropertyDescriptor(owner, key) }));

  for (const { owner, key, value } of traps) Object.defineProperty(owner, key, { value, configurable: true });
  try {
    const result = work();
    if (called) throw called;
    return result;
  } finally {
    for (const { owner, key, real } of traps) {
      if (real) Object.defineProperty(owner, key, real);
      else Reflect.deleteProperty(owner, key);
    }
  }
}
