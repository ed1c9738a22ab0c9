import type { InputHTMLAttributes, RenderableProps, SelectHTMLAttributes } from 'preact';

export interface Option {
  readonly id: string;
  readonly name: string;
}

type InputProps = InputHTMLAttributes & { onText?: (text: string) => void };

export const TextInput = ({ onText, ...input }: InputProps) => (
  <input {...input} onInput={(event) => onText?.(event.currentTarget.value)} />
);

/** For a box that takes dice or ids, which the browser should neither complete nor capitalise. */
export const AS_TYPED = { autoComplete: 'off', autoCapitalize: 'off' } as const;

export const Checkbox = ({ children, ...input }: Omit<InputHTMLAttributes, 'role' | 'list'>) => (
  <label class="check">
    <input {...input} type="checkbox" /> {children}
  </label>
);

interface SelectProps extends Omit<SelectHTMLAttributes, 'onChange' | 'role' | 'multiple' | 'size'> {
  /** The text of a first option, whose value is ''. */
  blank?: string | false;
  /** A list, or each option's text by its value. They come after the children. */
  options?: readonly Option[] | Readonly<Record<string, string>>;
  onChange?: (value: string) => void;
}

export function Select({ blank, options = [], onChange, children, ...select }: SelectProps) {
  const all = Object.entries<Option | string>(options).map(([id, one]) =>
    typeof one === 'string' ? { id, name: one } : one,
  );
  return (
    <select {...select} onChange={(event) => onChange?.(event.currentTarget.value)}>
      {blank && <option value="">{blank}</option>}
      {children}
      {all.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

export const Labelled = ({ label, children }: RenderableProps<{ label: string }>) => (
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

export const TextField = ({ label, ...input }: InputProps & { label: string }) => (
  <Labelled label={label}>
    <TextInput {...input} />
  </Labelled>
);

export const SelectField = ({ label, ...select }: SelectProps & { label: string }) => (
  <Labelled label={label}>
    <Select {...select} />
  </Labelled>
);

/** Names as people type them into one box: with commas or spaces between, and perhaps pasted from JSON. */
export const parseList = (typed: string): string[] => typed.split(/[\s,;"'[\]]+/).filter(Boolean);
