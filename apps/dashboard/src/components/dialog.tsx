import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { coverPage } from '../ledger/attention.js';
import { Icon } from './icon.js';
import { onSubmit, ErrorMessage } from './panel.js';
import { useIsShown } from './use-is-shown.js';
import { useRequest } from './use-request.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

const controlsIn = (part: Element | null) => [
  ...(part?.querySelectorAll<HTMLInputElement>('input, select, textarea') ?? []),
];

/** The first control that must still be filled in. */
export const firstBlank = (part: Element | null, except?: Element | null): HTMLElement | undefined =>
  controlsIn(part).find((control) => control.required && !control.value && control !== except);

export function Dialog({ title, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(coverPage, []);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    (firstBlank(dialog) ?? controlsIn(dialog)[0] ?? dialog?.querySelector<HTMLElement>('.primary'))?.focus();
    // Closing hands the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} aria-labelledby={id} onCancel={onClose}>
      {/* Outside the page's main part, a header would count as a second banner. */}
      <header role="none">
        <h2 id={id}>{title}</h2>
        <button class="plain" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}

/** A dialog that only shows something. `actions` go before its Done button. */
export function Notice({ actions, children, ...dialog }: DialogProps & { actions?: ComponentChildren }) {
  return (
    <Dialog {...dialog}>
      {children}
      <footer>
        {actions}
        <button class="primary" onClick={dialog.onClose}>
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
}

export function Confirm<Result>({ verb, onConfirm, onDone, children, ...dialog }: ConfirmProps<Result>) {
  const { run, busy, error } = useRequest();
  const isShown = useIsShown();
  const close = () => isShown() && dialog.onClose();
  return (
    <Dialog {...dialog}>
      <form class="stack" onSubmit={onSubmit((form) => run(() => onConfirm(form).then(onDone ?? close)))}>
        {children}
        <ErrorMessage error={error} />
        <footer>
          <button type="button" onClick={dialog.onClose}>
            Cancel
          </button>
          <button class="primary" aria-busy={busy}>
            {verb}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
