import type { Member } from '@ledger/client';
import { Badge, Confirm, Menu, Panel } from '../components/index.js';
import { useActions } from '../forms/actions.js';
import { FormButton } from '../forms/buttons.js';
import { isolate } from '../isolate.js';
import { sendOnce } from '../ledger/send-once.js';
import { useTable } from '../ledger/table.js';
import { labelOf, listed } from '../wording.js';
import { Invitation, MemberLink } from './invitation.js';
import { LockedOut } from './locked-out.js';

const renaming = ({ id, name }: Member) => (
  <FormButton command="member.rename" given={{ member: id }} start={{ name }}>
    Change the name
  </FormButton>
);

export function Members() {
  const { api, members, cast, managesTable, you, viewAs, lacksLink, managesKeysOf } = useTable();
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
  const gms = members.filter(({ role, revoked }) => role === 'gm' && !revoked).length;
  const invite = managesTable && (
    <button class="primary" onClick={() => show(<Invitation />)}>
      Invite someone
    </button>
  );
  return (
    <Panel title="At the table" tools={invite}>
      <ul class="rows">
        {members
          .filter(({ revoked }) => !revoked)
          .map((member) => {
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
                {member.id === you.id && <Badge tone="good">You</Badge>}
                <Badge>{labelOf(member.role)}</Badge>
                {member.founder && gms > 1 && <Badge>Founder</Badge>}
                {managesKeysOf(member) && lacksLink(member) && (
                  <button onClick={() => rekey(member)}>Needs a new link</button>
                )}
                {managesTable && member.id === you.id && (
                  <Menu label={`More for ${isolate(member.name)}`}>
                    {renaming(member)}
                    {gms > 1 && <button onClick={() => revoke(member)}>Remove from the table</button>}
                  </Menu>
                )}
                {managesTable && member.id !== you.id && (
                  <Menu label={`More for ${isolate(member.name)}`}>
                    <button onClick={() => viewAs(member.id)}>
                      View the table as {isolate(member.name)}
                    </button>
                    {renaming(member)}
                    {managesKeysOf(member) && (
                      <>
                        <button onClick={() => rekey(member)}>Make a new link</button>
                        <button onClick={() => revoke(member)}>Remove from the table</button>
                      </>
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
