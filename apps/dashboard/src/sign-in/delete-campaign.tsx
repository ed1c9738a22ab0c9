import type { LedgerClient, ListedCampaign } from '@ledger/client';
import { Confirm, TextField } from '../components/index.js';
import { isolate } from '../isolate.js';
import { isProblem, NotSent } from '../ledger/server.js';
import { forgetKey, savedKeys } from './saved-keys.js';

interface Props {
  client: LedgerClient;
  campaign: ListedCampaign;
  onDone: () => void;
  onClose: () => void;
}

/** Asks for a typed word, since nothing brings a deleted campaign back. A name might be beyond the admin's keyboard. */
export function DeleteCampaign({ client, campaign: { id, name }, onDone, onClose }: Props) {
  async function erase(form: FormData): Promise<void> {
    if ((form.get('word') as string).trim().toLowerCase() !== 'delete')
      throw new NotSent('Nothing was deleted. Type the word “delete” to go ahead.');
    await client.deleteCampaign(id, { confirm: id }).catch((error: unknown) => {
      // An earlier try, or someone else, has deleted it.
      if (!isProblem(error, 404)) throw error;
    });
    for (const { key } of savedKeys()) if (key.startsWith(`${id}.`)) forgetKey(key);
  }
  return (
    <Confirm
      title={`Delete ${isolate(name)}?`}
      verb="Delete for good"
      onConfirm={erase}
      onDone={onDone}
      onClose={onClose}
    >
      <p>
        Its whole history is erased from this server, and every link to it stops working.{' '}
        <strong>This cannot be undone.</strong> Its forks and backups stay, each with its own copy.
      </p>
      <TextField label="Type “delete” to confirm" name="word" required autocomplete="off" />
    </Confirm>
  );
}
