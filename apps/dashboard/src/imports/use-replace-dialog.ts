import type { ComponentChildren } from 'preact';
import { useIsShown } from '../components/index.js';
import { useActions } from '../forms/actions.js';

/** Closes this dialog, or shows another in its place. An import can outlast its dialog, and must then touch no other. */
export function useReplaceDialog(): (next?: ComponentChildren) => void {
  const { show, close } = useActions();
  const isShown = useIsShown();
  return (next) => {
    if (!isShown()) return;
    if (next) show(next);
    else close();
  };
}
