import type { Schemas } from '@ledger/client';
import { CharacterName, List, Menu, Panel } from '../components/index.js';
import { FormButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { counted } from '../wording.js';

export function Favors({ favors }: { favors: readonly Schemas['DonnerjackFavor'][] }) {
  const { plays, isGm, may, nameOf } = useTable();
  return (
    <Panel
      title="Favors"
      urgent={isGm && favors.some(({ creditor }) => creditor === null)}
      tools={<FormButton command="donnerjack.grant-favor" title="Give a Favor" />}
    >
      <List of={favors} empty="No debt that you know of.">
        {({ id, debtor, creditor, points }) => (
          <li key={id}>
            <span class="grow sentence">
              <CharacterName id={debtor} /> owes{' '}
              {creditor ? <CharacterName id={creditor} /> : 'a creditor yet to be named'}{' '}
              {counted(points, 'point')}
            </span>
            {creditor === null && (
              <FormButton command="donnerjack.name-creditor" given={{ favor: id }} upFront={[]} primary />
            )}
            {plays(creditor) && (
              <span class="buttons">
                <FormButton command="donnerjack.call-in-favor" given={{ favor: id }}>
                  Call in
                </FormButton>
                <FormButton command="donnerjack.pass-favor" given={{ favor: id }}>
                  Pass on
                </FormButton>
              </span>
            )}
            {may('donnerjack.amend-favor') && (
              <Menu label={`More for ${nameOf(debtor)}’s Favor`}>
                <FormButton
                  command="donnerjack.amend-favor"
                  given={{ favor: id }}
                  start={{ debtor, creditor: creditor ?? undefined, points }}
                >
                  Move or correct
                </FormButton>
                <FormButton command="donnerjack.cancel-favor" given={{ favor: id }} />
              </Menu>
            )}
          </li>
        )}
      </List>
    </Panel>
  );
}
