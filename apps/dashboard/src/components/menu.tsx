import type { ComponentChildren, RenderableProps } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useListener } from './hooks.js';
import { Icon } from './icon.js';

const MARGIN = 8;

interface Props {
  label: string;
  face?: ComponentChildren;
}

/** A button that opens a list of further actions. The list is a popover, so no scrolling panel can clip it. */
export function Menu({ label, face, children }: RenderableProps<Props>) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!list.current || !button.current) return;
    list.current.showPopover();
    const { right, top, bottom } = button.current.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = list.current;
    style.left = `${Math.max(MARGIN, right - width)}px`;
    style.top = `${bottom + height + MARGIN > innerHeight ? Math.max(MARGIN, top - height) : bottom}px`;
    list.current.querySelector('button')?.focus();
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
