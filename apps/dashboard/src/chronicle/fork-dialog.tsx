import type { FoundedCampaign } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Confirm, Dialog, KeyLink, Notice, TextField } from '../components/index.js';
import { useActions } from '../forms/index.js';
import { linkFor, sendOnce, useTable } from '../ledger/index.js';
import { savedKeyFor, saveKey } from '../sign-in/saved-keys.js';
import { isolate } from '../wording.js';

export function ForkDialog({ at }: { at: number | undefined }) {
  const { api, campaign, store, you } = useTable();
  const { show } = useActions();
  const [name, setName] = useState(`${campaign.name}, what if`);
  const fork = async () => {
    const forked = await sendOnce(['fork', api.id, name, at], (options) => api.fork({ name, at }, options));
    saveKey(savedKeyFor(forked.key, forked, { id: you.id, name: you.name }));
    store.forked();
    return <Forked fork={forked} />;
  };
  if (you.keyOf !== undefined)
    return (
      <Notice title="Fork the campaign">
        <p>You came here with your link to the original. To fork this fork, sign in with its own link.</p>
      </Notice>
    );
  return (
    <Confirm title="Fork the campaign" verb="Fork" onConfirm={fork} onDone={show}>
      <p>
        A new campaign begins as a copy of this one{at === undefined ? '' : `, as it stood at #${at}`}. This
        one is left as it is.
      </p>
      <TextField label="Name" required value={name} onText={setName} />
    </Confirm>
  );
}

function Forked({ fork: { name, key } }: { fork: FoundedCampaign }) {
  return (
    <Dialog title={`${isolate(name)} is ready`}>
      <p>
        This is its GM’s link: keep a copy. To bring the players in, open the fork to the table, under Forks
        in the Chronicle tab.
      </p>
      <KeyLink label="The GM’s link" memberKey={key} />
      <button class="primary" onClick={() => location.assign(linkFor(key))}>
        Go to the fork
      </button>
    </Dialog>
  );
}
