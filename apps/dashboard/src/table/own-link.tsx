import { Confirm, Dialog, KeyLink } from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { linkFor, useTable } from '../ledger/index.js';
import {
  forgetMemberWithKey,
  keyOfThisTab,
  savedKeyFor,
  saveKey,
  whereKeyIsSaved,
} from '../sign-in/saved-keys.js';
import { LockedOut } from './invitation.js';

export function OwnLink({ memberKey }: { memberKey: string }) {
  const { managesKeys, you } = useTable();
  return (
    <Dialog title="Your link">
      <p>
        Open it on another device to sit down there too. Whoever has it sees what you see, and acts as you.
      </p>
      <KeyLink label="Your link" memberKey={memberKey} />
      {you.keyOf !== undefined ? (
        <p class="quiet">It leads to the original. If it has leaked, go back there to replace it.</p>
      ) : you.via !== undefined ? (
        <p class="quiet">
          This is an extra key. If it has leaked, sign in with your main link and delete this one in the Table
          tab.
        </p>
      ) : managesKeys ? (
        <ReplaceOwnLinkButton />
      ) : (
        <p class="quiet">If it has leaked, ask the GM for a new one.</p>
      )}
    </Dialog>
  );
}

/** Only a member's main key can replace itself. */
export function ReplaceOwnLinkButton() {
  const { managesKeys, you } = useTable();
  if (!managesKeys || you.via !== undefined) return null;
  return <DialogButton opens={<ReplaceOwnLink />}>Replace my link</DialogButton>;
}

function ReplaceOwnLink() {
  const { store, campaign, you, origin } = useTable();
  const { show } = useActions();
  // The key is saved before it is shown, so that a reload cannot lose it.
  const replace = async () => {
    const { key } = await store.replaceOwnKey();
    forgetMemberWithKey(keyOfThisTab.get() ?? '');
    saveKey(savedKeyFor(key, campaign, you, origin));
    keyOfThisTab.set(key);
    return <NewLink memberKey={key} />;
  };
  return (
    <Confirm title="Replace your link?" verb="Replace the link" onConfirm={replace} onDone={show}>
      <p>
        Your old link stops working everywhere, and this browser goes on with the new one. Your extra keys
        stop too, with the keys and webhooks that you made. The whole table sees that it was replaced.
      </p>
      <LockedOut holder={you.id} />
    </Confirm>
  );
}

function NewLink({ memberKey }: { memberKey: string }) {
  const signIn = () => location.replace(linkFor(memberKey, location.href.replace(/#.*/, '')));
  return (
    <Dialog title="Your new link" onClose={signIn}>
      <p>{whereKeyIsSaved()} Open it on your other devices too.</p>
      <KeyLink label="Your new link" memberKey={memberKey} />
      <footer>
        <button class="primary" onClick={signIn}>
          Done
        </button>
      </footer>
    </Dialog>
  );
}
