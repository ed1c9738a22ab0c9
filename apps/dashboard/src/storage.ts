export type WhyUnsaved = 'full' | 'refused';

/** A browser may refuse storage. What it would not keep is held here, until the page is closed. */
const unsaved = new Map<string, { readonly value: string | undefined; readonly why: WhyUnsaved }>();

export function storedValue(where: 'localStorage' | 'sessionStorage', name: string) {
  const item = `campaign-ledger.${name}`;
  return {
    get(): string | undefined {
      if (unsaved.has(item)) return unsaved.get(item)?.value;
      try {
        return window[where].getItem(item) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(value: string | undefined): void {
      try {
        if (value === undefined) window[where].removeItem(item);
        else window[where].setItem(item, value);
        unsaved.delete(item);
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
        unsaved.set(item, { value, why: isFull ? 'full' : 'refused' });
      }
    },
    /** Why the browser did not take the last value, if it did not. */
    whyUnsaved: (): WhyUnsaved | undefined => unsaved.get(item)?.why,
  };
}

/** A value that is kept in `localStorage` as JSON. One that does not parse is taken for none. */
export function storedJson<Value>(name: string) {
  const stored = storedValue('localStorage', name);
  return {
    get(): Value | undefined {
      try {
        return (JSON.parse(stored.get() ?? 'null') as Value | null) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set: (value: Value | undefined): void =>
      stored.set(value === undefined ? undefined : JSON.stringify(value)),
    whyUnsaved: stored.whyUnsaved,
  };
}
