import type { Input } from './schema.js';

/** Less than this is quicker to type again than to clear. */
const SHORTEST_KEPT = 80;

interface Draft {
  readonly values: Input;
  readonly current: Input;
}

const drafts = new Map<string, Draft>();

const isWorthKeeping = ({ values, current }: Draft) =>
  Object.entries(values).some(
    ([field, value]) =>
      typeof value === 'string' && value.length >= SHORTEST_KEPT && value !== current[field],
  );

/** Keeps long text that was typed into a form, so that a stray Escape does not lose it. It lasts as long as the page. */
export function draftOf(form: readonly unknown[]) {
  const key = JSON.stringify(form);
  return {
    get: () => drafts.get(key),
    keep(draft: Draft): void {
      if (isWorthKeeping(draft)) drafts.set(key, draft);
      else drafts.delete(key);
    },
    drop: () => void drafts.delete(key),
  };
}
