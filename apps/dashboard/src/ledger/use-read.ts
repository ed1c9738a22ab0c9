import { useEffect, useState } from 'preact/hooks';

export interface Read<Value> {
  readonly value?: Value;
  readonly error?: unknown;
}

/**
 * Fetches a value, and again whenever an input changes. The last value is kept meanwhile, and an outdated response
 * is ignored.
 */
export function useRead<Value>(read: () => Promise<Value>, inputs: readonly unknown[]): Read<Value> {
  const [state, setState] = useState<Read<Value>>({});
  useEffect(() => {
    let wanted = true;
    read().then(
      (value) => wanted && setState({ value }),
      (error: unknown) => wanted && setState({ error }),
    );
    return () => void (wanted = false);
  }, inputs);
  return state;
}

const DEBOUNCE_MS = 400;

/** A value, once it has stopped changing. Costly reads use it, so that dragging the time slider causes only one. */
export function useDebounced<Value>(value: Value): Value {
  const [debounced, setDebounced] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(value), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return debounced;
}
