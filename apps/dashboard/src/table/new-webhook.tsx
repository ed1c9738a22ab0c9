import type { NewWebhook } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Confirm, Copyable, Notice, SelectField, TextField, typedList } from '../components/index.js';
import { useActions } from '../forms/actions.js';
import { sendOnce } from '../ledger/send-once.js';
import { useTable } from '../ledger/table.js';

type Format = NonNullable<NewWebhook['format']>;

const FORMATS = { discord: 'A Discord channel', standard: 'A program, as signed JSON' };
const AUDIENCES = { public: 'What is public', mine: 'All that I see, secrets too' };

export function NewWebhookDialog() {
  const { api, you } = useTable();
  const { show, close } = useActions();
  const [format, setFormat] = useState<Format>('discord');
  const add = (form: FormData) => {
    const types = typedList(form.get('types') as string);
    const wanted: NewWebhook = {
      url: form.get('url') as string,
      format,
      ...(types.length > 0 && { types }),
      ...(form.get('sees') === 'mine' && { member: you.id }),
    };
    return sendOnce(['add webhook', api.id, wanted], (options) => api.webhooks.add(wanted, options));
  };
  return (
    <Confirm
      title="Add a webhook"
      verb="Add"
      onConfirm={add}
      onDone={({ secret }) => (format === 'discord' ? close() : show(<SigningSecret secret={secret} />))}
    >
      <SelectField
        label="Send to"
        options={FORMATS}
        value={format}
        onChange={(value) => setFormat(value as Format)}
      />
      <TextField label="URL" name="url" type="url" required maxLength={2000} autoComplete="off" />
      {format === 'discord' && (
        <p class="quiet">
          In Discord, edit the channel, and under Integrations make a webhook and copy its URL.
        </p>
      )}
      <SelectField label="What it is sent" name="sees" options={AUDIENCES} />
      <TextField
        label="Only these events (optional)"
        name="types"
        autoComplete="off"
        autocapitalize="off"
        placeholder="dice.rolled, session.*"
      />
      <p class="quiet">The whole table sees that a webhook was added, but not where it goes.</p>
    </Confirm>
  );
}

function SigningSecret({ secret }: { secret: string }) {
  return (
    <Notice title="The webhook’s secret">
      <p>With this, the program can check that each message comes from here. It is shown only now.</p>
      <Copyable label="The secret" text={secret} />
    </Notice>
  );
}
