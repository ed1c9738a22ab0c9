import { type Entry, LedgerError, type OfferedCommand, type Problem } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Dialog, ErrorMessage, firstBlank, onSubmit, useIsShown, useRequest } from '../components/index.js';
import { EntryPreview } from '../feed/entry-display.js';
import { errorText, isProblem, NotSent, useTable } from '../ledger/index.js';
import { labelOf } from '../wording.js';
import { useActions } from './actions.js';
import { currentValues } from './current-values.js';
import { draftOf } from './drafts.js';
import { Fields, type Form } from './fields.js';
import { changesIn, dropUnticked, FormError, toFormValues, toInput } from './form-values.js';
import { withoutAlternatives, layOut } from './layout.js';
import { findSoleChoice, optionsFor, type SoleChoice } from './options.js';
import { problemText } from './problem-text.js';
import { Quotes, warningsIn } from './quotes.js';
import { asList, type Input, type Schema } from './schema.js';
import { SECRECY } from './secrecy.js';
import { titleOf, verbOf, withCommandTitles } from './titles.js';
import { useFormOffers, useGivenNames } from './use-form-offers.js';

export interface FormOptions {
  /** Fields whose values the button has fixed. The form does not show them. */
  given?: Input;
  /** Values to start from. */
  start?: Input;
  /** What the command edits as it is now, where the page's views do not hold that. */
  current?: Input;
  /** The optional fields to show at once, where the usual ones are too many. */
  upFront?: readonly string[];
  /** Optional lists that this form is there for, and so cannot be left empty. */
  requires?: readonly string[];
  title?: string;
  /** Extra content, such as the odds of success, drawn again as the form is filled in. */
  advice?: (values: Input) => ComponentChildren;
  onSent?: (entry: Entry) => void;
}

/** The offer for a form's input is a refusal, so the input was not sent. */
class Foreseen extends NotSent {
  constructor(
    readonly problem: Problem,
    schema: Schema,
  ) {
    super(problemText(problem, schema));
  }
}

interface FormState {
  readonly values: Input;
  /** For a command that edits something, the values that it has now. */
  readonly current: Input;
}

/** The input that a form's values stand for, or what keeps them from being one. */
function read(schema: Schema, { values, current }: FormState): Input | FormError {
  try {
    return changesIn(schema, (toInput(schema, values) ?? {}) as Input, current);
  } catch (error) {
    if (error instanceof FormError) return error;
    throw error;
  }
}

/**
 * The form of any command. Its fields come from the command's schema. Its choices, prices and warnings come from
 * offers, which are the server's answers to "what if this were sent?".
 */
export function CommandForm({ command, ...options }: FormOptions & { command: OfferedCommand }) {
  const { given = {}, start, upFront, requires = [], title, advice, onSent } = options;
  const table = useTable();
  const { send, report, close } = useActions();
  const asked = withoutAlternatives(command.name, command.schema, Object.keys({ ...start, ...given }));
  const schema: Schema = { ...asked, required: [...(asked.required ?? []), ...requires] };
  const secrecy = SECRECY[command.name];

  function initialState(chosen: Input): FormState {
    const initial = { ...chosen };
    for (const field of schema.required ?? []) if (schema.properties?.[field]?.items) initial[field] ??= [];
    const current = options.current ?? currentValues(table, command.name, initial);
    return { current, values: toFormValues(schema, { ...current, ...initial }) as Input };
  }
  function withChoice(before: FormState, { field, id }: SoleChoice): FormState {
    if (before.values[field] !== undefined) return before;
    const chosen = { ...before.values, [field]: id };
    const current = currentValues(table, command.name, chosen);
    return { current, values: { ...(toFormValues(schema, current) as Input), ...chosen } };
  }
  const draft = draftOf([table.campaign.id, table.you.id, command.name, given, start, options.current]);
  const [state, setState] = useState(
    () => draft.get() ?? initialState({ ...secrecy?.start?.(table), ...start, ...given }),
  );
  useLayoutEffect(() => draft.keep(state), [state]);
  const { values, current } = state;
  const edits = useRef(0);
  const change = (next: Input) => {
    edits.current++;
    const isAnotherSheet =
      next.character !== values.character &&
      Object.keys(currentValues(table, command.name, next)).length + Object.keys(current).length > 0;
    setState(
      isAnotherSheet
        ? initialState({ character: next.character })
        : { current, values: dropUnticked(schema, values, next) },
    );
  };

  const { main, more } = layOut(table.isGm, schema, Object.keys(given), upFront);
  const typed = read(schema, state);
  const { offer, pending, listed, choicesOf, shows, askChoices, settle } = useFormOffers(
    command,
    [...main, ...more],
    typed instanceof FormError ? { ...start, ...given } : typed,
  );

  const element = useRef<HTMLFormElement>(null);
  const sole = findSoleChoice(schema, listed, state);
  useLayoutEffect(() => {
    if (!sole) return;
    setState((shown) => withChoice(shown, sole));
    const picker = element.current?.querySelector(`[data-field="${sole.field}"] > select`);
    if (picker === document.activeElement) firstBlank(element.current, picker)?.focus();
  }, [sole?.field, sole?.id]);

  /** The form may be sent before its offers have come. This waits for them, and fills in what they would have. */
  async function fillAndSettle(sent: FormState) {
    const input = read(schema, sent);
    if (input instanceof FormError) throw input;
    const unchosen = requires.find((field) => asList(input[field]).length === 0);
    if (unchosen) throw new FormError(`Choose at least one under “${labelOf(unchosen)}”.`);
    const choices = await askChoices(input);
    const choice = findSoleChoice(schema, choices, sent);
    if (!choice) return settle(input, choices);
    setState((shown) => withChoice(shown, choice));
    return fillAndSettle(withChoice(sent, choice));
  }

  const { run, busy, error } = useRequest();
  const [mayHaveLanded, setMayHaveLanded] = useState(false);
  const isShown = useIsShown();
  async function settleAndSend(): Promise<void> {
    const hadBlanks = !element.current?.checkValidity();
    const editsAtPress = edits.current;
    const { input, offer: settled } = await fillAndSettle(state);
    // The browser checks for blanks only now (`noValidate`). One that the user filled in meanwhile is not in `input`.
    if (hadBlanks && (edits.current !== editsAtPress || element.current?.reportValidity() === false)) return;
    // After a lost reply the rules may refuse only because the first try has landed, which sending again finds out.
    if (!mayHaveLanded) {
      if (settled?.problem) throw new Foreseen(settled.problem, schema);
      if (warningsIn(settled).some((warning) => !warningsIn(offer).includes(warning))) return;
    }
    const entry = await send(command.name, input).catch((thrown: unknown) => {
      setMayHaveLanded(thrown instanceof LedgerError && thrown.mayHaveLanded);
      throw thrown;
    });
    draft.drop();
    secrecy?.remember?.(table, input);
    if (isShown()) close();
    onSent?.(entry);
  }
  const submit = () =>
    run(() =>
      settleAndSend().catch((thrown: unknown) => {
        if (isShown()) throw thrown;
        report(thrown);
      }),
    );

  const problem = error instanceof Foreseen || isProblem(error) ? error.problem : undefined;
  const fieldErrors = problem?.errors ?? [];
  // A validation error waits until the form is sent, since the user may still be typing.
  const obstacle =
    offer?.problem && offer.problem.status !== 400 ? problemText(offer.problem, schema) : undefined;
  const form: Form = {
    schema,
    isGm: table.isGm,
    dice: offer?.dice ?? [],
    obstacle,
    optionsFor: (field, of, path) =>
      optionsFor(field, of, choicesOf(path), [values[path], current[path]], schema),
    errorAt: (path) => fieldErrors.find(({ field }) => field === path)?.message,
  };

  const givenNames = useGivenNames(command, given);
  const errorMessage =
    error instanceof FormError
      ? error.message
      : problem && !mayHaveLanded
        ? problemText(problem, schema)
        : errorText(error);
  const cancel = () => {
    draft.drop();
    close();
  };
  const heading = title ?? titleOf(command.name);

  return (
    <Dialog title={heading}>
      <form
        ref={element}
        class="stack"
        noValidate
        data-offer={pending ? 'pending' : (offer?.status ?? 'unknown')}
        onSubmit={onSubmit(submit)}
      >
        <p class="quiet">
          {givenNames.length > 0 && <strong class="given-values">{givenNames.join(' · ')}</strong>}
          {withCommandTitles(command.summary)}.
        </p>
        <Fields form={form} schema={schema} names={main.filter(shows)} value={values} onChange={change} />
        {advice?.(values)}
        {offer?.entries && <EntryPreview positions={offer.entries} />}
        <details
          open={fieldErrors.some(({ field }) => more.some((name) => field.startsWith(name))) || undefined}
        >
          <summary>More options</summary>
          <Fields form={form} schema={schema} names={more.filter(shows)} value={values} onChange={change} />
        </details>
        <footer>
          {secrecy && <div class="who-sees">{secrecy.audience(table, values)}</div>}
          <div class="offer" aria-live="polite">
            <Quotes offer={offer} />
            {obstacle && (error === undefined || obstacle !== errorMessage) && (
              <p class="obstacle">{obstacle}</p>
            )}
          </div>
          <ErrorMessage text={error === undefined ? undefined : errorMessage} />
          <button type="button" onClick={cancel}>
            Cancel
          </button>
          <button class="primary" aria-busy={busy}>
            {verbOf(heading)}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
