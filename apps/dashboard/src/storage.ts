/** One remembered value. A browser may refuse storage, and the page then works without it. */
export function remembered(where: 'localStorage' | 'sessionStorage', name: string) {
  const item = `campaign-ledger.${name}`;
  return {
    get(): string | undefined {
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
      } catch {
        // It lasts until the page is closed.
      }
    },
  };
}
