import { useEffect, useState } from 'preact/hooks';

export interface Read<Value> {
  readonly value?: Value;
  readonly error?: unknown;
}

/**
 * Fetches a value, and again whenever an input changes. The last value stays meanwhile, unless `keep` is false. An
 * outdated read is ignored, and its signal aborts.
 */
export function useRead<Value>(
  read: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
  { keep = true } = {},
): Read<Value> {
  const [state, setState] = useState<Read<Value>>({});
  useEffect(() => {
    const outdated = new AbortController();
    const { signal } = outdated;
    if (!keep) setState({});
    read(signal).then(
      (value) => signal.aborted || setState({ value }),
      (error: unknown) => signal.aborted || setState({ error }),
    );
    return () => outdated.abort();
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
