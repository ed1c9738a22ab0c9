import type { Quote, QuoteKind, QuoteText } from '../deciding/context.js';
import { Decision, type DecisionHost, type DecisionInputs } from '../deciding/decision.js';
import { enterableBy, mayEnter } from '../deciding/table-dice.js';
import type { Command } from '../definitions/command.js';
import type { RecordedEvent } from '../definitions/event.js';
import { fieldsOf } from '../input/field.js';
import { Refusal, SecretRefusal } from '../refusal.js';

/** Who would send a command, and on what state. It has no seeds, so a dry run cannot tell what the dice would show. */
export type Situation = Omit<DecisionInputs, 'seeds'>;

export interface DryRunResult {
  readonly refusal?: Refusal | undefined;
  readonly quotes: readonly Quote[];
  /** The rolls whose faces the sender may enter. */
  readonly dice: readonly { readonly purpose: string; readonly formula: string }[];
}

/** What a dry run tells the search, and no client. */
interface Trace {
  readonly events: readonly RecordedEvent[];
  /** The optional fields that the rule read and did not find. */
  readonly lacked: ReadonlySet<string>;
}

/** What a dry run needs of the rulebook. */
interface Decider extends DecisionHost {
  decideIn(context: Decision, command: Command, input: object, watched: object): void;
}

export const STOP = new Error(
  'A dry run stops at its first draw, and at a required field that its input lacks.',
);

class DryRun extends Decision {
  readonly quotes: Quote[] = [];

  override quote(kind: QuoteKind, text: QuoteText): void {
    const said = typeof text === 'string' ? text : text();
    if (said !== undefined) this.quotes.push({ kind, text: said });
  }

  override beginDrawing(): never {
    this.checkEntered();
    throw STOP;
  }

  enterableDice(): DryRunResult['dice'] {
    if (!mayEnter(this.state, this.sender)) return [];
    return [...enterableBy(this.sender, this.asked)].map(([purpose, { formula }]) => ({
      purpose,
      formula: formula.text,
    }));
  }
}

/** The refusal that some work ends in, if any. */
export function refusalOf(work: () => unknown): Refusal | undefined {
  try {
    work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    if (error !== STOP) throw error;
  }
  return undefined;
}

/** Wraps an input so that reading an absent field stops the rule if it is required, and is noted in `lacked` if not. */
function watch(command: Command, input: object, lacked: Set<string>): object {
  const fields = fieldsOf(command.input);
  const note = (name: string) => {
    if (name in input) return;
    if (fields.get(name)?.required) throw STOP;
    lacked.add(name);
  };
  return new Proxy(input, {
    get(target, name): unknown {
      note(String(name));
      return Reflect.get(target, name);
    },
    ownKeys(target) {
      for (const name of fields.keys()) note(name);
      return Reflect.ownKeys(target);
    },
  });
}

/** Decides a command as far as its first draw, before which every refusal comes, and keeps nothing. */
export function dryRun(
  rulebook: Decider,
  command: Command,
  input: object,
  situation: Situation,
): DryRunResult & Trace {
  const context = new DryRun({ ...situation, seeds: { open: '', hidden: '' } }, input, rulebook);
  const lacked = new Set<string>();
  let refusal = refusalOf(() => rulebook.decideIn(context, command, input, watch(command, input, lacked)));
  // Without the secret the entered faces would have been judged next, so they are judged with it too.
  if (refusal instanceof SecretRefusal) refusal = refusalOf(() => context.beginDrawing());
  return { refusal, quotes: context.quotes, dice: context.enterableDice(), events: context.events, lacked };
}
