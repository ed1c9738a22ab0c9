import type { Viewer } from '../audience.js';
import { isolate } from '../bidi.js';
import { disclosed } from '../deciding/events.js';
import { mayEnter } from '../deciding/table-dice.js';
import type { AwaitedCommand, ChoiceContext } from '../definitions/choices.js';
import { checkNotRemoved, type Command, type CommandDescription } from '../definitions/command.js';
import type { WithGame } from '../definitions/rule-set.js';
import type { ViewContext } from '../definitions/view.js';
import { type Field, fieldsOf } from '../input/field.js';
import { cleanFields, readInput } from '../input/read-input.js';
import { type Keyed, lookup } from '../keyed.js';
import { isOutside } from '../outside/outside-rule-set.js';
import { type FieldError, malformed, Refusal } from '../refusal.js';
import type { Rulebook } from '../rulebook.js';
import { CandidateLister, declaresChoices, schemaAt } from './candidates.js';
import { dryRun, type DryRunResult, refusalOf, type Situation } from './dry-run.js';
import type { CorrectionPreview } from './preview.js';
import { type FieldChoices, Search } from './search.js';

/**
 * How many decisions one request may spend on its intents as they stand and on searching, where a large decision
 * counts as several; and how many candidates it may list.
 */
export const WORK_LIMITS = { intents: 2000, search: 5000, listed: 20_000 };

const CHARACTERS_PER_DECISION = 500;

/** Events count as one decision each, in whole blocks of this many, so that the few of an ordinary command count for nothing. */
const EVENT_BLOCK = 20;

/** Something that a viewer thinks of sending. */
export interface Intent {
  readonly command: string;
  readonly input?: Keyed<unknown> | undefined;
  /** The input is only a start, so look for a way to complete it before calling it refused. */
  readonly partial?: boolean | undefined;
  /** The fields whose candidates are to be listed and judged. */
  readonly choices?: readonly string[] | undefined;
  /** Takes the choices that fields declare as their candidates, in place of all that their schemas allow. */
  readonly declared?: boolean | undefined;
  /** Candidates to take in place of a field's own, or for a field that has none. */
  readonly candidates?: Keyed<readonly string[]> | undefined;
}

/** A dry run, or as much of one as the limits on work allowed. */
export interface Verdict extends DryRunResult, Partial<CorrectionPreview> {
  /** False if a limit on work cut the checking short. */
  readonly checked: boolean;
  /** The entries that an undo or a redo would reverse, or that a correction would change. */
  readonly entries?: readonly number[];
}

export interface Offer extends Verdict {
  readonly command: string;
  readonly status: 'allowed' | 'incomplete' | 'refused';
  readonly fields: readonly string[];
  readonly choices?: readonly FieldChoices[];
}

/** Makes the dry run of a command about history, such as an undo, which only a ledger can decide. */
export type HistoryDryRun = (command: CommandDescription, input: object) => Promise<Verdict>;

const NOTHING = { quotes: [], dice: [] } as const;

function refused({ command }: Intent, refusal: Refusal): Offer {
  return { command, status: 'refused', refusal, checked: true, fields: [], ...NOTHING };
}

const hasRule = (command: CommandDescription): command is WithGame<Command> => 'decide' in command;

/** Tells one viewer what they can do at one position. One instance serves one request, and bounds its work. */
export class Offers {
  private readonly context: ChoiceContext;
  private readonly situation: Situation;
  private readonly lister: CandidateLister;
  private readonly left = { ...WORK_LIMITS };

  constructor(
    private readonly rulebook: Rulebook,
    context: ViewContext,
    { sender, seq }: { readonly sender: Viewer; readonly seq: number },
    private readonly dryRunOnHistory: HistoryDryRun,
  ) {
    const { state, rules, viewer } = context;
    const names = rulebook.namesIn(state, rulebook.castOf(state, viewer));
    this.context = {
      ...context,
      sender,
      names: { ...names, character: (id) => isolate(names.character(id)) },
    };
    this.situation = { state, rules, sender, seq };
    this.lister = new CandidateLister(rulebook, this.context);
  }

  /** The commands that play is waiting for from the viewer. */
  listAwaited(): (AwaitedCommand & { readonly ruleset: string | null })[] {
    return this.rulebook.awaited
      .filter((definition) => this.rulebook.isEnabled(definition, this.context.state))
      .flatMap((definition) =>
        definition.list(this.context).map((one) => ({ ...one, ruleset: definition.game?.name ?? null })),
      )
      .filter(({ command }) => !(this.find(command) instanceof Refusal));
  }

  /** Works out each intent's offer, in order. A step makes at most one decision, and gives an offer if it ends one. */
  async *answer(intents: readonly Intent[]): AsyncGenerator<Offer | undefined> {
    for (const intent of intents) {
      try {
        yield yield* this.answerOne(intent);
      } catch (error) {
        // An outside game's fields and choices are code too, and a fault in them must spoil no other offer.
        const game = this.rulebook.commands.get(intent.command)?.game;
        if (!isOutside(game)) throw error;
        yield refused(intent, error instanceof Refusal ? error : game.guard.failed(error, intent.command));
      }
    }
  }

  private async *answerOne(intent: Intent): AsyncGenerator<undefined, Offer> {
    const { rulebook, situation, lister, left } = this;
    const command = this.find(intent.command, intent.choices);
    if (command instanceof Refusal) return refused(intent, command);

    let input = cleanFields(command.input, intent.input ?? {}) as Keyed<unknown>;
    const invalid = refusalOf(() => {
      // An input that is only a start is not valid yet, and its search needs the ids all the same.
      input = rulebook.resolveAliases(command, input, situation) as Keyed<unknown>;
      input = rulebook.withIds(command, readInput(command.input, input), situation) as Keyed<unknown>;
    });
    // What the rules would say rests on the member's secrets, so a key that reads none is told only of its input.
    const mayDecide = situation.sender.reads !== 'public';
    const verdict =
      invalid || !mayDecide
        ? { refusal: invalid, checked: mayDecide, ...NOTHING }
        : await this.verdict(command, input);
    const fields = this.openFields(command);
    const errors = verdict.refusal?.particulars.errors;
    const isIncomplete = errors?.every((error) => isAbsent(error, input));
    const status = verdict.refusal ? (isIncomplete ? 'incomplete' : 'refused') : 'allowed';
    const offer: Offer = { command: command.name, status, fields: [...fields.keys()], ...verdict };

    const { partial, choices: asked, declared = false, candidates: given = {} } = intent;
    const isSound =
      !invalid || (isIncomplete === true && (errors ?? []).every(({ field }) => fields.has(field)));
    // Only a rule's dry run is quick enough to try on each choice.
    const mayJudge = mayDecide && isSound && hasRule(command);
    if (!(partial === true || asked) || !(mayJudge || declared)) return offer;

    const decide = (values: object) => this.decide(command as Command, values, 'search');
    const mayChoose = isOutside(command.game) ? this.mayChoose.bind(this, command as Command) : undefined;
    const search = new Search({
      type: command.input,
      fields,
      lister,
      declared,
      given,
      left,
      mayChoose,
      decide,
    });
    const isInDoubt = mayJudge && offer.refusal !== undefined;
    const obstacle = isInDoubt ? yield* search.findObstacle(input) : undefined;
    const choices = [];
    for (const field of asked ?? []) choices.push(yield* search.listChoices(field, input, mayJudge));
    return {
      ...offer,
      ...(isInDoubt && { status: obstacle ? 'refused' : 'incomplete', refusal: obstacle ?? offer.refusal }),
      ...(asked && { choices }),
      checked: offer.checked && search.checked,
    };
  }

  /** A command, or why the viewer cannot ask about it whatever its input. */
  private find(name: string, fields: readonly string[] = []): WithGame<CommandDescription> | Refusal {
    const command = this.rulebook.commands.get(name);
    if (!command || command.internal)
      return new Refusal('unknown', 'unknown-command', `There is no command "${name}".`);
    const stray = fields.find((path) => !schemaAt(command.input, path));
    const barred = refusalOf(() => {
      checkNotRemoved(command, this.rulebook.rules);
      this.rulebook.checkMaySend(command, this.situation.sender);
      this.rulebook.checkPlayed(command, this.situation.state);
    });
    if (barred || stray === undefined) return barred ?? command;
    return malformed([{ field: 'choices', message: `names "${stray}", which is no field of this command` }]);
  }

  /**
   * An outside game's list of choices may well be a hand of cards, read from whichever character the input names. So it is
   * given only to someone who may send that input, and may read secrets.
   */
  private mayChoose(command: Command, field: string, input: Keyed<unknown>): boolean {
    if (!declaresChoices(command.input, field)) return true;
    if (this.situation.sender.reads === 'public') return false;
    const fields = fieldsOf(command.input);
    const others = Object.entries(input).filter(
      ([name, value]) =>
        name !== field && fields.has(name) && fields.get(name)?.fieldType.validate(value) === undefined,
    );
    const { refusal } = this.decide(
      { ...command, decide: () => undefined },
      Object.fromEntries(others),
      'search',
    );
    return refusal?.kind !== 'forbidden' && refusal?.kind !== 'unknown';
  }

  private openFields({ input }: CommandDescription): Map<string, Field> {
    const { state, sender } = this.situation;
    const isOpen = ({ gmOnly, entered }: Field) =>
      (!gmOnly || sender.role === 'gm') && (!entered || mayEnter(state, sender));
    return new Map([...fieldsOf(input)].filter(([, field]) => isOpen(field)));
  }

  private async verdict(command: CommandDescription, input: object): Promise<Verdict> {
    if (!hasRule(command)) return this.dryRunOnHistory(command, input);
    if (this.left.intents <= 0) return { checked: false, ...NOTHING };
    const { refusal, quotes, dice } = this.decide(command, input, 'intents');
    return { refusal, quotes, dice, checked: true };
  }

  /**
   * Makes a dry run, and counts its work. A client can tell when the work runs out, so the count must rest on no
   * secret: it leaves out sealed events, and all those of a command that would disclose something.
   */
  private decide(command: Command, input: object, limit: 'intents' | 'search') {
    const run = dryRun(this.rulebook, command, input, this.situation);
    const discloses = run.events.some(({ type }) => type === disclosed.type);
    const events = discloses ? 0 : run.events.filter(({ audience }) => this.context.sees(audience)).length;
    const text = Math.floor(JSON.stringify(input).length / CHARACTERS_PER_DECISION);
    this.left[limit] -= 1 + text + events - (events % EVENT_BLOCK);
    return run;
  }
}

/** Whether an error is about a field that the input leaves out, at a path such as `steps[0].action`. */
function isAbsent({ field }: FieldError, input: Keyed<unknown>): boolean {
  const steps = field.split(/[.[\]]+/).filter(Boolean);
  const value = steps.reduce<unknown>(
    (part, step) => (part ? lookup(part as Keyed<unknown>, step) : part),
    input,
  );
  return value === undefined && !(field in input);
}
