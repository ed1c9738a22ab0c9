import { useRef, useState } from 'preact/hooks';

/** Runs one request at a time, so that a double click sends once, and keeps what went wrong. */
export function useAttempt() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  function attempt(work: () => Promise<unknown>): void {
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
  return { attempt, busy, error };
}
