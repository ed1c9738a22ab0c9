import { Confirm, Copyable, Notice, Panel } from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { sendOnce, useTable } from '../ledger/index.js';

export function Discord() {
  return (
    <Panel title="Discord" tools={<DialogButton opens={<NewCode />}>Link Discord</DialogButton>}>
      <p class="quiet">If your table runs the ledger’s Discord bot, you can roll from its channel.</p>
    </Panel>
  );
}

function NewCode() {
  const { api, you } = useTable();
  const { show } = useActions();
  const issue = async () => {
    const { key: code } = await sendOnce(['issue code', api.id, you.id], (options) =>
      api.keys.issueForDiscord(you.id, options),
    );
    return (
      <Notice title="Your code for Discord">
        <p>
          In the channel where you play, type <code>/link</code>, choose that command, and paste this. It
          works once, within 15 minutes.
        </p>
        <Copyable label="The code" text={code} />
        <p class="quiet">If it lands in the chat instead, get another. That ends this one.</p>
      </Notice>
    );
  };
  return (
    <Confirm title="Link Discord?" verb="Get a code" onConfirm={issue} onDone={show}>
      <p>
        The bot gets an extra key of yours, with which it rolls, changes hit points and writes notes as you.
      </p>
      <p class="quiet">
        It reads what is public, and the secret rolls that you make through it. The whole table sees that the
        key was made, and what is sent with it.
      </p>
    </Confirm>
  );
}
