import type { ComponentChildren, RenderableProps } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useListener } from './hooks.js';
import { Icon } from './icon.js';

const MARGIN = 8;

interface Props {
  label: string;
  face?: ComponentChildren;
}

/** Under its opener if it fits there, and otherwise above. */
function placeBeside({ offsetWidth: width, offsetHeight: height, style }: HTMLElement, opener: HTMLElement) {
  const { right, top, bottom } = opener.getBoundingClientRect();
  style.left = `${Math.max(MARGIN, right - width)}px`;
  style.top = `${bottom + height + MARGIN > innerHeight ? Math.max(MARGIN, top - height) : bottom}px`;
}

/** A button that opens a list of further actions. The list is a popover, so no scrolling panel can clip it. */
export function Menu({ label, face, children }: RenderableProps<Props>) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const [popover, opener] = [list.current, button.current];
    if (!popover || !opener) return undefined;
    popover.showPopover();
    placeBeside(popover, opener);
    popover.querySelector('button')?.focus();
    // It grows when its buttons' prices and reasons arrive.
    const observer = new ResizeObserver(() => placeBeside(popover, opener));
    observer.observe(popover);
    return () => observer.disconnect();
  }, [open]);

  useListener(open ? ['pointerdown', 'focusin', 'wheel'] : [], ({ target }) => {
    if (!button.current?.parentElement?.contains(target as Node)) setOpen(false);
  });

  const close = () => {
    setOpen(false);
    button.current?.focus();
  };
  return (
    <span class="menu" onKeyDown={({ key }) => key === 'Escape' && open && close()}>
      <button
        ref={button}
        type="button"
        class="plain"
        aria-label={label}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {face ?? <Icon name="more" />}
      </button>
      {open && (
        <div
          ref={list}
          popover="manual"
          onClickCapture={() => button.current?.focus()}
          onClick={() => setOpen(false)}
        >
          {children}
        </div>
      )}
    </span>
  );
}
