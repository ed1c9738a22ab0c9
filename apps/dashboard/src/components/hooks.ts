import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Runs one request at a time, so that a double click sends once, and keeps its error for the component to show. */
export function useRequest() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  function run(work: () => Promise<unknown>): void {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError(undefined);
    void work()
      .catch(setError)
      .finally(() => {
        running.current = false;
        setBusy(false);
      });
  }
  return { run, busy, error };
}

/**
 * Tells whether a component is still on the page. A dialog can be closed while its request is on its way, and the late
 * answer must not close whichever dialog is open by then.
 */
export function useIsShown(): () => boolean {
  const isShown = useRef(true);
  useLayoutEffect(() => () => void (isShown.current = false), []);
  return () => isShown.current;
}

type Events = WindowEventMap & DocumentEventMap;

/** Listens on the window while the component is on the page. */
export function useListener<Type extends keyof Events>(
  types: readonly Type[],
  listener: (event: Events[Type]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => {
    const onEvent = (event: Event) => latest.current(event as Events[Type]);
    for (const type of types) addEventListener(type, onEvent);
    return () => types.forEach((type) => removeEventListener(type, onEvent));
  }, [types.join()]);
}
