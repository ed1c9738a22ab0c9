import type { CampaignClient, KeyedMember, LedgerClient, ListedCampaign } from '@ledger/client';
import { Confirm, Loaded, SelectField, TextField } from '../components/index.js';
import { isProblem, NotSent, sendOnce, useRead } from '../ledger/index.js';
import { isolate } from '../wording.js';
import { forgetKey, savedKeys } from './saved-keys.js';

interface DeleteProps {
  client: LedgerClient;
  campaign: ListedCampaign;
  onDone: () => void;
  onClose: () => void;
}

/** Deleting is final, so the admin must type a word. It is not the name, which their keyboard may be unable to type. */
export function DeleteCampaign({ client, campaign: { id, name }, ...dialog }: DeleteProps) {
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
    <Confirm title={`Delete ${isolate(name)}?`} verb="Delete for good" onConfirm={erase} {...dialog}>
      <p>
        Its whole history is erased from this server, and every link to it stops working.{' '}
        <strong>This cannot be undone.</strong> Its forks and backups stay, each with its own copy.
      </p>
      <TextField label="Type “delete” to confirm" name="word" required autocomplete="off" />
    </Confirm>
  );
}

interface LinkProps {
  api: CampaignClient;
  name: string;
  onDone: (gm: KeyedMember) => void;
  onClose: () => void;
}

/** Replaces one GM's key, with the admin key. */
export function NewGmLink({ api, name, ...dialog }: LinkProps) {
  const read = useRead(
    async () => (await api.all('/members')).filter(({ role, revoked }) => role === 'gm' && !revoked),
    [],
  );
  const replace = async (form: FormData) => {
    const gm = form.get('gm');
    if (typeof gm !== 'string') throw new NotSent('The list of GMs has not come yet.');
    return sendOnce(['replace key', api.id, gm], (options) => api.replaceKey(gm, options));
  };
  return (
    <Confirm
      title={`A new GM link for ${isolate(name)}?`}
      verb="Replace the link"
      onConfirm={replace}
      {...dialog}
    >
      <Loaded read={read}>
        {(gms) => (
          <SelectField
            label="Whose link to replace"
            name="gm"
            required
            blank={gms.length > 1 && 'Choose…'}
            options={gms}
          />
        )}
      </Loaded>
      <p>Their old link stops working, and the whole table sees that it was replaced.</p>
    </Confirm>
  );
}
