import type { Member } from '@ledger/client';
import { Badge, Confirm, Dialog, Empty, Menu, Panel } from '../components/index.js';
import { DialogButton, FormButton, useActions } from '../forms/index.js';
import { sendOnce, useTable } from '../ledger/index.js';
import { isolate, labelOf, listed } from '../wording.js';
import { Invitation, LockedOut, MemberLink } from './invitation.js';
import { ReplaceOwnLinkButton } from './own-link.js';

export function Members() {
  const {
    api,
    activeMembers,
    cast,
    managesTable,
    managesKeys,
    you,
    viewAs,
    lacksLink,
    managesKeysOf,
    origin,
  } = useTable();
  const { show } = useActions();
  const rekey = ({ id, name }: Member) =>
    show(
      <Confirm
        title={`A new link for ${isolate(name)}?`}
        verb="Replace the link"
        onConfirm={() => sendOnce(['replace key', api.id, id], (options) => api.replaceKey(id, options))}
        onDone={(member) => show(<MemberLink member={member} />)}
      >
        <p>
          Any old link stops working. So do their extra keys, and the keys and webhooks that they made. The
          whole table sees that it was replaced.
        </p>
        <LockedOut holder={id} />
      </Confirm>,
    );
  const revoke = ({ id, name }: Member) =>
    show(
      <Confirm
        title={`Remove ${isolate(name)} from the table?`}
        verb="Remove"
        onConfirm={() => api.revokeMember(id)}
      >
        <p>
          The link stops working at once, with the extra keys and webhooks that it made. All that{' '}
          {isolate(name)} did stays in the ledger, and a GM plays their characters until they are assigned to
          someone else.
        </p>
        <LockedOut holder={id} />
      </Confirm>,
    );
  // An open fork is entered from its original, so nobody needs a link to one.
  const offerOfLink = origin?.kind === 'forked' ? 'Give a link to this fork' : 'Needs a new link';
  const gms = activeMembers.filter(({ role }) => role === 'gm').length;
  const invite = managesTable && managesKeys && (
    <DialogButton class="primary" opens={<Invitation />}>
      Invite someone
    </DialogButton>
  );
  return (
    <Panel title="At the table" tools={invite}>
      <ul class="rows">
        {activeMembers.map((member) => {
          const isYou = member.id === you.id;
          const played = cast.filter(({ player }) => player === member.id).map(({ name }) => isolate(name));
          return (
            <li key={member.id} aria-label={member.name}>
              <span class="grow">
                <strong>{isolate(member.name)}</strong>{' '}
                <span class="quiet">
                  {played.length > 0
                    ? `plays ${listed(played)}`
                    : member.role === 'player' && 'has no character yet'}
                </span>
              </span>
              {isYou && <Badge tone="good">You</Badge>}
              <Badge>{labelOf(member.role)}</Badge>
              {member.founder && gms > 1 && <Badge>Founder</Badge>}
              {managesKeysOf(member) && lacksLink(member) && (
                <button onClick={() => rekey(member)}>{offerOfLink}</button>
              )}
              {isYou && !managesTable && <ReplaceOwnLinkButton />}
              {managesTable && (
                <Menu label={`More for ${isolate(member.name)}`}>
                  {!isYou && (
                    <button onClick={() => viewAs(member.id)}>
                      View the table as {isolate(member.name)}
                    </button>
                  )}
                  <FormButton
                    command="member.rename"
                    given={{ member: member.id }}
                    start={{ name: member.name }}
                  >
                    Change the name
                  </FormButton>
                  {isYou && <ReplaceOwnLinkButton />}
                  {!isYou && managesKeysOf(member) && (
                    <button onClick={() => rekey(member)}>Make a new link</button>
                  )}
                  {(isYou ? gms > 1 : managesKeysOf(member)) && (
                    <button onClick={() => revoke(member)}>Remove from the table</button>
                  )}
                </Menu>
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

export function ViewAsDialog() {
  const { activeMembers, you, viewAs } = useTable();
  const others = activeMembers.filter(({ id }) => id !== you.id);
  return (
    <Dialog title="View the table as…">
      <p>See which secrets someone knows. They are not told, and what is sealed from you stays sealed.</p>
      {others.length === 0 && <Empty>Nobody else is at the table yet.</Empty>}
      <div class="buttons">
        {others.map(({ id, name }) => (
          <button key={id} onClick={() => viewAs(id)}>
            {isolate(name)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
