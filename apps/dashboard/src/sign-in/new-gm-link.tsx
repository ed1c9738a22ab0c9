import type { CampaignClient, KeyedMember } from '@ledger/client';
import { Confirm, Loaded, SelectField } from '../components/index.js';
import { isolate } from '../isolate.js';
import { sendOnce } from '../ledger/send-once.js';
import { NotSent } from '../ledger/server.js';
import { useRead } from '../ledger/use-read.js';

interface Props {
  api: CampaignClient;
  name: string;
  onDone: (gm: KeyedMember) => void;
  onClose: () => void;
}

/** Replaces one GM's key, with the admin key. */
export function NewGmLink({ api, name, onDone, onClose }: Props) {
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
      onDone={onDone}
      onClose={onClose}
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
