import { useEffect, useState } from 'preact/hooks';
import { hasEvent } from './entries.js';
import type { Table } from './table.js';

export interface Read<Value> {
  readonly value?: Value;
  readonly error?: unknown;
}

/** Reads again when an input changes. The last answer stays up meanwhile, and one that comes too late is dropped. */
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

const SETTLING_MS = 400;

/** A value, once it has stopped changing. Costly reads go by this, so that a drag of the slider sets off only one. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** An input for `useRead` that changes with the moment shown, and with new events of some types only. */
export function lastChange({ feed, revision, at, connected }: Table, types: RegExp): string {
  return [revision, at, connected, feed.entries.find((entry) => hasEvent(entry, types))?.seq].join();
}
