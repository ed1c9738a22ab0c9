import { mayEnter } from '../deciding/table-dice.js';
import type { Command, CommandDescription } from '../definitions/command.js';
import type { ViewContext } from '../definitions/view.js';
import { type Field, fieldsOf, REQUIRED } from '../input/field.js';
import { cleanFields, readInput } from '../input/read-input.js';
import { type Keyed, lookup } from '../keyed.js';
import { FieldWithoutUse, malformed, Refusal } from '../refusal.js';
import type { Rulebook, WithGame } from '../rulebook.js';
import { type Candidate, Candidates, sampleFor, valueFor } from './candidates.js';
import { Completion, fieldNamedBy, OUT_OF_WORK, type SearchSpace } from './completion.js';
import { dryRun, type DryRunResult, refusalOf, type Situation } from './dry-run.js';

/** How many decisions may go into searching: for all the offers of one request, and for one question among them. */
export const SEARCH_LIMITS = { request: 5000, question: 250 } as const;

/** The most candidates that the answer to one request lists. */
const MOST_LISTED = 5000;

/** A long input takes longer to decide, so each this many characters of it count as one more decision. */
const CHARACTERS_PER_DECISION = 500;

/** Something that a viewer thinks of sending. */
export interface Intent {
  readonly command: string;
  readonly input?: Keyed<unknown> | undefined;
  /** The input is only a start, so look for a way to complete it before calling it refused. */
  readonly partial?: boolean | undefined;
  /** The fields whose candidates are to be judged. */
  readonly choices?: readonly string[] | undefined;
  /** Candidates to take in place of a field's own, or for a field that has none. */
  readonly candidates?: Keyed<readonly string[]> | undefined;
}

export interface FieldChoices {
  readonly field: string;
  /** False if the field has no use beside the rest of the input. */
  readonly applies: boolean;
  readonly candidates?: readonly { readonly value: Candidate; readonly refusal?: Refusal | undefined }[];
  readonly more?: boolean;
}

export interface Offer extends DryRunResult {
  readonly command: string;
  readonly status: 'allowed' | 'incomplete' | 'refused';
  /** False if a limit on work cut the checking short. */
  readonly checked: boolean;
  readonly fields: readonly string[];
  readonly choices?: readonly FieldChoices[];
}

/** What the rulebook leaves to the ledger that holds the campaign. */
export interface OfferHost {
  /** Awaited before each decision, so that other requests can be served meanwhile. */
  pause(): Promise<void> | undefined;
  /** The dry run of an undo, a redo or a disclosure. */
  dryRunOnHistory(command: CommandDescription, input: object): Promise<DryRunResult & { checked: boolean }>;
}

const NOTHING = { quotes: [], dice: [] } as const;

const decidesItself = (command: WithGame<Command | CommandDescription>): command is WithGame<Command> =>
  'decide' in command;

/** Tells one viewer what they can do at one moment. One instance serves one request, and bounds its work. */
export class Offers {
  private readonly candidates: Candidates;
  private readonly situation: Situation;
  private workLeft: number = SEARCH_LIMITS.request;
  private listed = 0;

  constructor(
    private readonly rulebook: Rulebook,
    context: ViewContext,
    next: Pick<Situation, 'sender' | 'seq'>,
    private readonly host: OfferHost,
  ) {
    this.candidates = new Candidates(rulebook, context);
    this.situation = { state: context.state, rules: context.rules, ...next };
  }

  async for(intent: Intent): Promise<Offer> {
    const { rulebook, situation } = this;
    const refused = (refusal: Refusal) =>
      ({
        command: intent.command,
        status: 'refused',
        refusal,
        checked: true,
        fields: [],
        ...NOTHING,
      }) as const;
    await this.host.pause();
    const command = rulebook.commands.get(intent.command);
    if (!command || command.internal)
      return refused(new Refusal('unknown', 'unknown-command', `There is no command "${intent.command}".`));
    const barred =
      refusalOf(() => rulebook.checkMaySend(command, situation.sender)) ??
      refusalOf(() => rulebook.checkPlayed(command, situation.state));
    if (barred) return refused(barred);

    const fields = this.fieldsOpenIn(command);
    const stray = intent.choices?.find((name) => !fieldsOf(command.input).has(name));
    if (stray !== undefined)
      return refused(
        malformed([{ field: 'choices', message: `names "${stray}", which is no field of this command` }]),
      );

    let input = cleanFields(command.input, intent.input ?? {}) as Keyed<unknown>;
    const invalid = refusalOf(() => {
      // An input that is only a start is not valid yet, and its search needs the ids all the same.
      input = rulebook.resolveAliases(command, input, situation) as Keyed<unknown>;
      input = rulebook.withIds(command, readInput(command.input, input), situation) as Keyed<unknown>;
    });
    // What the rules would say rests on the member's secrets, so a key that reads none is told only of its input.
    const mayDecide = situation.sender.reads !== 'public';
    const run =
      invalid || !mayDecide
        ? { refusal: invalid, ...NOTHING }
        : decidesItself(command)
          ? dryRun(rulebook, command, input, situation)
          : await this.host.dryRunOnHistory(command, input);
    const offer: Offer = {
      command: command.name,
      status: statusOf(run.refusal, input),
      checked: mayDecide,
      fields: [...fields.keys()],
      ...run,
    };
    if (!mayDecide || !decidesItself(command) || !(intent.partial === true || intent.choices)) return offer;
    const isSound = (invalid?.particulars.errors ?? []).every(
      ({ field, message }) => message === REQUIRED && fields.has(field),
    );
    return isSound ? this.searched(offer, command, fields, { ...intent, input }) : offer;
  }

  private fieldsOpenIn({ input }: CommandDescription): Map<string, Field> {
    const { state, sender } = this.situation;
    const isOpen = ({ gmOnly, entered }: Field) =>
      (!gmOnly || sender.role === 'gm') && (!entered || mayEnter(state, sender));
    return new Map([...fieldsOf(input)].filter(([, field]) => isOpen(field)));
  }

  /** Adds what only a search can tell: whether the input can be completed, and with which choices. */
  private async searched(
    offer: Offer,
    command: WithGame<Command>,
    fields: ReadonlyMap<string, Field>,
    { input, choices: asked, candidates: given = {} }: Intent & { input: Keyed<unknown> },
  ): Promise<Offer> {
    const cost = 1 + Math.floor(JSON.stringify(input).length / CHARACTERS_PER_DECISION);
    const candidatesFor = (name: string) => {
      const [field, values] = [fields.get(name), lookup(given, name)];
      return values ? { values, more: false } : field && this.candidates.of(field);
    };
    let { checked } = offer;
    const obstacleTo = async (start: Keyed<unknown>, subject?: string) => {
      const floor = Math.max(0, this.workLeft - SEARCH_LIMITS.question);
      const decide: SearchSpace['decide'] = async (whole) => {
        if (this.workLeft - cost < floor) throw OUT_OF_WORK;
        this.workLeft -= cost;
        await this.host.pause();
        return dryRun(this.rulebook, command, whole, this.situation).refusal;
      };
      try {
        return await new Completion({ fields, candidatesFor, decide }, subject).obstacleTo(start);
      } catch (error) {
        if (error !== OUT_OF_WORK) throw error;
        checked = false;
        return undefined;
      }
    };

    const choicesOf = async (name: string): Promise<FieldChoices> => {
      const field = fields.get(name);
      if (!field) return { field: name, applies: false };
      const judge = async (value: unknown) =>
        value === undefined ? undefined : obstacleTo({ ...input, [name]: value }, name);
      const list = candidatesFor(name);
      const candidates = [];
      for (const value of list?.values ?? []) {
        if (++this.listed > MOST_LISTED) return { field: name, applies: true, candidates, more: true };
        const refusal = await judge(valueFor(field, value));
        if (refusal instanceof FieldWithoutUse) return { field: name, applies: false };
        candidates.push({ value, refusal });
      }
      const applies = candidates.length > 0 || !((await judge(sampleFor(field))) instanceof FieldWithoutUse);
      return { field: name, applies, ...(applies && list && { candidates, more: list.more }) };
    };

    const obstacle = offer.refusal && (await obstacleTo(input));
    const choices = [];
    for (const name of asked ?? []) choices.push(await choicesOf(name));
    return {
      ...offer,
      ...(offer.refusal && {
        status: obstacle ? 'refused' : 'incomplete',
        refusal: obstacle ?? offer.refusal,
      }),
      ...(asked && { choices }),
      checked,
    };
  }
}

/** An input is incomplete if all that is wrong with it is something left out. */
function statusOf(refusal: Refusal | undefined, input: Keyed<unknown>): Offer['status'] {
  if (!refusal) return 'allowed';
  const { errors = [] } = refusal.particulars;
  const named = fieldNamedBy(refusal);
  if (named === undefined) return 'refused';
  const lacks =
    errors.every(({ message }) => message === REQUIRED) || (errors.length === 1 && !(named in input));
  return lacks ? 'incomplete' : 'refused';
}
