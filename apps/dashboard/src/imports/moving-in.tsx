import { useListener } from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { ImportDialog } from './import-dialog.js';

function useMayImport(): boolean {
  const { managesTable, managesKeys, at } = useTable();
  return managesTable && managesKeys && at === undefined;
}

export function ImportButton({ children }: { children: string }) {
  const { archived } = useTable().campaign;
  return useMayImport() && !archived ? (
    <DialogButton opens={<ImportDialog />}>{children}</DialogButton>
  ) : null;
}

/** Lets a GM drop files anywhere on the page. Left to itself, the browser would open the file in the page's place. */
export function useDroppedFiles(): void {
  const { show } = useActions();
  useListener(useMayImport() ? ['dragover', 'drop'] : [], (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const dropped = event.type === 'drop' ? [...event.dataTransfer.files] : [];
    if (dropped.length > 0) show(<ImportDialog dropped={dropped} />);
  });
}
