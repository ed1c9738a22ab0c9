import type { CampaignClient } from '@ledger/client';
import { useEffect } from 'preact/hooks';
import { ErrorMessage, Panel, saveFile, useRequest } from '../components/index.js';
import { isProblem, isRulesMissing } from '../ledger/index.js';
import { sleep } from '../sleep.js';

const ASK_AGAIN_MS = 3000;

interface Props {
  api: CampaignClient;
  /** The server's sentence, which names the game. */
  reason: string;
  /** Called once the server says anything else of the campaign. */
  onChange: () => void;
}

/** Stands in for a campaign whose server lacks one of its games, until the game is back. */
export function RulesMissing({ api, reason, onChange }: Props) {
  const { run, busy, error } = useRequest();
  useEffect(() => {
    const unmounted = new AbortController();
    const { signal } = unmounted;
    const isAsBefore = (thrown: unknown) =>
      !isProblem(thrown) || (isRulesMissing(thrown) && thrown.message === reason);
    async function wait(): Promise<void> {
      do await sleep(ASK_AGAIN_MS);
      while (!signal.aborted && (await api.get('/', {}, { signal }).then(() => false, isAsBefore)));
      if (!signal.aborted) onChange();
    }
    void wait();
    return () => unmounted.abort();
  }, [reason]);
  return (
    <Panel title="This campaign is waiting for a game">
      <p role="status">{reason}</p>
      <p class="quiet">
        Your link still works, and this page opens the campaign by itself once the game is back.
      </p>
      <button aria-busy={busy} onClick={() => run(() => saveFile(`${api.id}.jsonl`, api.export()))}>
        Export the ledger
      </button>
      <ErrorMessage error={error} />
    </Panel>
  );
}
