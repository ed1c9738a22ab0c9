import type { ComponentChildren, RenderableProps, TargetedSubmitEvent } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { errorText, type Read } from '../ledger/index.js';
import { IconButton } from './icon.js';

interface PanelProps {
  title: string;
  /** Buttons and badges beside the title. */
  tools?: ComponentChildren;
  /** Highlights the panel, because something in it waits for this viewer to act. */
  urgent?: boolean;
  children?: ComponentChildren;
}

export function Panel({ title, tools, urgent, children }: PanelProps) {
  const id = useId();
  return (
    <section class={urgent ? 'panel urgent' : 'panel'} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <div class="buttons">{tools}</div>
      </header>
      {children}
    </section>
  );
}

export const SheetSection = ({ title, tools, children }: Omit<PanelProps, 'urgent'>) => (
  <section class="sheet-section" aria-label={`${title} sheet`}>
    <header>
      <h3 class="grow">{title}</h3>
      <div class="buttons">{tools}</div>
    </header>
    {children}
  </section>
);

export const Empty = ({ children }: { children: ComponentChildren }) => <p class="empty">{children}</p>;

interface ListProps<Item> {
  of: readonly Item[];
  /** What to say in place of a list with no items. */
  empty?: ComponentChildren;
  class?: string;
  /** Draws an item's `<li>`. */
  children: (item: Item, index: number) => ComponentChildren;
}

export function List<Item>({ of, empty, class: style = 'rows', children }: ListProps<Item>) {
  return of.length === 0 && empty ? <Empty>{empty}</Empty> : <ul class={style}>{of.map(children)}</ul>;
}

export const Loading = ({ children }: { children: ComponentChildren }) => (
  <p class="loading" role="status">
    {children}
  </p>
);

export const Badge = ({ tone, children }: RenderableProps<{ tone?: 'good' | 'bad' | 'warn' | 'secret' }>) => (
  <span class={`badge ${tone ?? ''}`}>{children}</span>
);

export const Toast = ({
  role,
  onDismiss,
  children,
}: RenderableProps<{ role: 'alert' | 'status'; onDismiss: () => void }>) => (
  <div class={role === 'alert' ? 'toast' : 'toast notice'}>
    <p role={role}>{children}</p>
    <IconButton icon="close" aria-label="Dismiss" onClick={onDismiss} />
  </div>
);

/** Says why something failed, if it did, and scrolls into sight. */
export function ErrorMessage({ error, text }: { error?: unknown; text?: string }) {
  if (error !== undefined) text ??= errorText(error);
  const message = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    message.current?.scrollIntoView({ block: 'nearest' });
  }, [text]);
  return text ? (
    <p ref={message} class="error-message" role="alert">
      {text}
    </p>
  ) : null;
}

interface LoadedProps<Value> {
  read: Read<Value>;
  children: (value: Value) => ComponentChildren;
}

export function Loaded<Value>({ read, children }: LoadedProps<Value>) {
  if (read.error !== undefined) return <ErrorMessage error={read.error} />;
  return <>{read.value === undefined ? <p class="loading">Loading…</p> : children(read.value)}</>;
}

/** A list of names and values. Names without a value are left out. */
export function DescriptionList({ of }: { of: Readonly<Record<string, ComponentChildren>> }) {
  const known = Object.entries(of).filter(
    ([, value]) => value !== undefined && value !== null && value !== '',
  );
  return (
    <dl class="description-list">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export const onSubmit =
  (submit: (form: FormData) => unknown) => (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    submit(new FormData(event.currentTarget));
  };
