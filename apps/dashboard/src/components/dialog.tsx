import { type ComponentChildren, createContext } from 'preact';
import { useContext, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { describeFailure, readLabels } from '../forms/describe-failure.js';
import { coverPage } from '../ledger/index.js';
import { useIsShown, useRequest } from './hooks.js';
import { IconButton } from './icon.js';
import { ErrorMessage, onSubmit } from './panel.js';

/** Closes the topmost dialog. A dialog calls it, unless it has an `onClose` of its own. */
export const CloseDialog = createContext<() => void>(() => undefined);

interface DialogProps {
  title: string;
  onClose?: () => void;
  children: ComponentChildren;
}

const findControls = (part: Element | null) => [
  ...(part?.querySelectorAll<HTMLInputElement>('input, select, textarea') ?? []),
];

/** The first control that must still be filled in. */
export const firstBlank = (part: Element | null, except?: Element | null): HTMLElement | undefined =>
  findControls(part).find((control) => control.required && !control.value && control !== except);

export function Dialog({ title, onClose, children }: DialogProps) {
  const closeTopmost = useContext(CloseDialog);
  const close = onClose ?? closeTopmost;
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(coverPage, []);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = firstBlank(dialog) ?? findControls(dialog)[0];
    (first ?? dialog?.querySelector<HTMLElement>('.primary'))?.focus();
    // Closing hands the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} aria-labelledby={id} onCancel={close}>
      {/* Outside the page's main part, a header would count as a second banner. */}
      <header role="none">
        <h2 id={id}>{title}</h2>
        <IconButton icon="close" aria-label="Close" onClick={close} />
      </header>
      {children}
    </dialog>
  );
}

type NoticeProps = Omit<DialogProps, 'onClose'> & { actions?: ComponentChildren };

/** A dialog that only shows something. `actions` go before its Done button. */
export function Notice({ title, actions, children }: NoticeProps) {
  const close = useContext(CloseDialog);
  return (
    <Dialog title={title}>
      {children}
      <footer>
        {actions}
        <button class="primary" onClick={close}>
          Done
        </button>
      </footer>
    </Dialog>
  );
}

interface ConfirmProps<Result> extends DialogProps {
  verb: string;
  onConfirm: (form: FormData) => Promise<Result>;
  /** Called on success, instead of `onClose`. */
  onDone?: (result: Result) => void;
  /** Buttons for what else could be done, which go between Cancel and the main one. */
  others?: ComponentChildren;
}

export function Confirm<Result>({
  verb,
  onConfirm,
  onDone,
  others,
  children,
  ...dialog
}: ConfirmProps<Result>) {
  const { run, busy, error } = useRequest();
  const isShown = useIsShown();
  const element = useRef<HTMLFormElement>(null);
  const closeTopmost = useContext(CloseDialog);
  const { onClose = closeTopmost } = dialog;
  const close = () => isShown() && onClose();
  return (
    <Dialog {...dialog}>
      <form
        ref={element}
        class="stack"
        onSubmit={onSubmit((form) => run(() => onConfirm(form).then(onDone ?? close)))}
      >
        {children}
        <ErrorMessage
          text={error === undefined ? undefined : describeFailure(error, readLabels(element.current))}
        />
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          {others}
          <button class="primary" aria-busy={busy}>
            {verb}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
