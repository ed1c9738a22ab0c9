import { LedgerUnreachable } from '@ledger/client';
import { useEffect, useState } from 'preact/hooks';
import { sleep } from '../sleep.js';

export interface Read<Value> {
  readonly value?: Value;
  readonly error?: unknown;
}

const RETRY_MS = 3000;

/**
 * Fetches a value, and again whenever an input changes. The last value stays meanwhile, unless `keep` is false. An
 * outdated read is ignored, and its signal aborts. One that does not reach the server is tried again until it does.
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
    async function load(): Promise<void> {
      while (!signal.aborted) {
        const result: Read<Value> = await read(signal).then(
          (value) => ({ value }),
          (error: unknown) => ({ error }),
        );
        if (!outdated.signal.aborted) setState(result);
        if (!(result.error instanceof LedgerUnreachable)) return;
        await sleep(RETRY_MS);
      }
    }
    void load();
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
