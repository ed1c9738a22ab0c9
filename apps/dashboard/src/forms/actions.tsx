import { type ButtonHTMLAttributes, type ComponentChildren, createContext, Fragment } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { CloseDialog, Toast } from '../components/index.js';
import { type CommandSender, useTable } from '../ledger/index.js';
import { describeFailure } from './describe-failure.js';

export interface Actions {
  /** Sends any command. Forms are made from schemas at run time, so the server is what checks the input. */
  readonly send: CommandSender['send'];
  readonly report: (error: unknown) => void;
  /** Shows a dialog, in place of the topmost one. */
  readonly show: (dialog: ComponentChildren) => void;
  /** Shows a dialog above whatever is open, which is still there when this one closes. */
  readonly showAbove: (dialog: ComponentChildren) => void;
  /** Closes the topmost dialog. */
  readonly close: () => void;
}

const ActionsContext = createContext<Actions | undefined>(undefined);

export function useActions(): Actions {
  const actions = useContext(ActionsContext);
  if (!actions) throw new Error('This part of the page needs an ActionsProvider.');
  return actions;
}

/** While it is held, its dialogs and its error wait out of sight. */
export function ActionsProvider({ isHeld, children }: { isHeld: boolean; children: ComponentChildren }) {
  const table = useTable();
  const [dialogs, setDialogs] = useState<readonly ComponentChildren[]>([]);
  const [errorMessage, setErrorMessage] = useState<string>();
  const shown = useRef(0);

  const keyed = (dialog: ComponentChildren) => <Fragment key={++shown.current}>{dialog}</Fragment>;
  const close = () => setDialogs((open) => open.slice(0, -1));
  const show = (dialog: ComponentChildren) => setDialogs((open) => [...open.slice(0, -1), keyed(dialog)]);
  const actions: Actions = {
    send(...command) {
      setErrorMessage(undefined);
      return table.store.sender.send(...command);
    },
    show,
    showAbove: (dialog) => setDialogs((open) => [...open, keyed(dialog)]),
    close,
    report: (error) => setErrorMessage(describeFailure(error)),
  };
  return (
    <ActionsContext.Provider value={actions}>
      {children}
      <CloseDialog.Provider value={close}>{!isHeld && dialogs}</CloseDialog.Provider>
      {errorMessage && !isHeld && (
        <Toast role="alert" onDismiss={() => setErrorMessage(undefined)}>
          {errorMessage}
        </Toast>
      )}
    </ActionsContext.Provider>
  );
}

export function DialogButton({ opens, ...button }: ButtonHTMLAttributes & { opens: ComponentChildren }) {
  const { show } = useActions();
  return <button {...button} onClick={() => show(opens)} />;
}
