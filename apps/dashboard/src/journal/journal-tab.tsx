import type { OfferedCommand } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Badge, Dialog, List, Loaded, Pager, Panel } from '../components/index.js';
import { CommandForm } from '../forms/command-form.js';
import { DialogButton, FormButton } from '../forms/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import {
  HANDOUT_EVENTS,
  HandoutButtons,
  HandoutDialog,
  preview,
  shownToText,
  titleOfHandout,
} from './handout.js';

const PAGE = 25;

function Handouts() {
  const table = useTable();
  const { api, at, lastChange, memberName } = table;
  const [page, setPage] = useState<{ at: number | undefined; after: string | undefined }>();
  // The handout that a page begins after may not be there at another position.
  const start = page?.at === at ? page?.after : undefined;
  const read = useRead(
    () => api.get('/handouts', { at, after: start, limit: PAGE }),
    [start, useDebounced(lastChange(HANDOUT_EVENTS))],
  );
  return (
    <Loaded read={read}>
      {({ items, next }) => (
        <>
          <List
            of={items}
            empty="Letters, clues and notes to keep go here. Nobody else sees one until it is shown, but for the GM."
          >
            {(handout) => (
              <li key={handout.id}>
                <span class="grow">
                  <DialogButton class="plain opens" opens={<HandoutDialog id={handout.id} />}>
                    {titleOfHandout(handout)}
                  </DialogButton>{' '}
                  <small>by {memberName(handout.author)}</small>
                </span>
                <Badge tone={handout.shownTo === 'everyone' ? undefined : 'secret'}>
                  {shownToText(table, handout)}
                </Badge>
                <HandoutButtons of={handout} />
              </li>
            )}
          </List>
          <Pager of="handouts" after={start} next={next} onChange={(after) => setPage({ at, after })} />
        </>
      )}
    </Loaded>
  );
}

export const JournalTab = () => (
  <Panel title="Journal" tools={<FormButton command="handout.create" advice={preview} />}>
    <Handouts />
  </Panel>
);

/** What All actions opens for a command about handouts. */
export const handoutDialogFor = (command: OfferedCommand) =>
  command.name === 'handout.create' ? (
    <CommandForm command={command} advice={preview} />
  ) : (
    <Dialog title="Choose a handout">
      <Handouts />
    </Dialog>
  );
