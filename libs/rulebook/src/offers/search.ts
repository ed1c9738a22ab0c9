import type { Choice } from '../definitions/choices.js';
import { whyUnused } from '../definitions/unused-fields.js';
import type { Field, InputClass } from '../input/field.js';
import { type Keyed, lookup } from '../keyed.js';
import { MissingField, Refusal } from '../refusal.js';
import { type CandidateLister, type Candidates, MOST_CANDIDATES, schemaAt } from './candidates.js';

type Values = Keyed<unknown>;

/** Work that is done in steps, of at most one decision each, and ends in a `T`. */
type Steps<T> = Generator<undefined, T>;

export interface FieldChoices {
  readonly field: string;
  /** False if the field has no use beside the rest of the input. */
  readonly applies: boolean;
  readonly candidates?: readonly (Choice & { readonly refusal?: Refusal | undefined })[];
  readonly more?: boolean;
}

/** What a search needs to know of one command, one viewer and one request. */
interface SearchSpace {
  readonly type: InputClass;
  /** The fields that the viewer may give. */
  readonly fields: ReadonlyMap<string, Field>;
  readonly lister: CandidateLister;
  /** Whether fields' declared choices are taken in place of all that their schemas allow. */
  readonly declared: boolean;
  /** The intent's own candidates, by field. */
  readonly given: Keyed<readonly string[]>;
  /** How many more decisions the request may spend on searching, and how many more candidates it may list. */
  readonly left: { search: number; listed: number };
  /** There for a command of an outside game: whether the viewer may be given a field's declared choices beside an input. */
  readonly mayChoose?: ((field: string, input: Values) => boolean) | undefined;
  /** Makes a dry run and counts its work. `lacked` has the absent fields that the rule read. */
  decide(input: Values): { readonly refusal?: Refusal | undefined; readonly lacked: ReadonlySet<string> };
}

const DECISIONS_PER_QUESTION = 250;
const CHOICES_PER_DECISION = 100;

const OUT_OF_WORK = new Error('The question has had its share of work.');

/** Of several refusals, the one that got furthest is shown: "no action left" says more than "not yours". */
const depth = ({ kind }: Refusal) => ['forbidden', 'unknown', 'malformed', 'against-the-rules'].indexOf(kind);

/**
 * Looks for ways to complete an input from its fields' candidates. It makes up no value for a field that is typed:
 * a dry run stops where the rule first reads one, and the input then counts as open.
 */
export class Search {
  /** False once a limit on work has cut a question short. */
  checked = true;
  /** The field whose value the current question judges, and how low that question may run `left.search`. */
  private question: { readonly subject?: string | undefined; readonly floor: number } = { floor: 0 };

  constructor(private readonly space: SearchSpace) {}

  /** Lists a field's candidates. With `judge`, each that cannot lead to an accepted input gets a refusal. */
  *listChoices(field: string, input: Values, judge: boolean): Steps<FieldChoices> {
    const { type, fields, left, declared } = this.space;
    yield;
    if (!fields.has(field.replace(/\..*/, '')) || whyUnused(type, input, field))
      return { field, applies: false };
    const found = this.list(field, input, declared);
    if (!found) return { field, applies: true };
    const listed = found.values.slice(0, left.listed);
    left.listed -= listed.length;
    const candidates = [];
    for (const [index, choice] of listed.entries()) {
      const isJudged = judge && !found.open && index < MOST_CANDIDATES;
      const value = isJudged ? this.toValue(field, choice.value) : undefined;
      const refusal =
        value === undefined ? undefined : yield* this.findObstacle({ ...input, [field]: value }, field);
      candidates.push({ ...choice, refusal });
    }
    if (judge && !found.open && listed.length > MOST_CANDIDATES) this.checked = false;
    return {
      field,
      applies: true,
      candidates,
      more: found.more === true || listed.length < found.values.length,
    };
  }

  /** Why no completion of an input is accepted. Nothing, if one is or may be. */
  *findObstacle(input: Values, subject?: string): Steps<Refusal | undefined> {
    this.question = { subject, floor: Math.max(0, this.space.left.search - DECISIONS_PER_QUESTION) };
    try {
      return yield* this.complete(input, true);
    } catch (error) {
      if (error !== OUT_OF_WORK) throw error;
      this.checked = false;
      return undefined;
    }
  }

  private *complete(start: Values, mayAddOptional: boolean): Steps<Refusal | undefined> {
    const { type, fields, left } = this.space;
    if (left.search <= this.question.floor) throw OUT_OF_WORK;
    const isUsed = (field: string) => field === this.question.subject || !whyUnused(type, start, field);
    const input = Object.fromEntries(Object.entries(start).filter(([field]) => isUsed(field)));

    const missing = [...fields].flatMap(([field, { required }]) => {
      const candidates = required && !(field in input) && this.listClosed(field, input);
      // A list that needs several items cannot be tried with one, and so counts as typed.
      const first = candidates ? candidates.values[0] : undefined;
      const isTyped =
        !candidates ||
        (first && schemaAt(type, field)?.type === 'array' && this.toValue(field, first.value) === undefined);
      return isTyped ? [] : { field, candidates };
    });
    // An empty list ends the search soonest. But an outside game's may be empty only until another field is given.
    const emptyFirst = !this.space.mayChoose;
    const next =
      missing.find(({ candidates }) => (candidates.values.length === 0) === emptyFirst) ?? missing[0];
    if (next) return yield* this.tryEach(input, next.field, next.candidates, mayAddOptional);

    yield;
    const { refusal, lacked } = this.space.decide(input);
    if (!refusal) return undefined;
    const named = refusal.particulars.errors?.[0]?.field.split(/[.[]/)[0] ?? '';
    // A list is tried with one item at a time, so a complaint about the list may be about its length.
    if (named in input && schemaAt(type, named)?.type === 'array') return undefined;

    const askedFor = refusal instanceof MissingField ? refusal.anyOf : [named];
    let obstacle: Refusal | undefined;
    for (const field of askedFor.filter((one) => fields.has(one) && !(one in input))) {
      const candidates = this.listClosed(field, input);
      const found = candidates && (yield* this.tryEach(input, field, candidates, mayAddOptional));
      if (!found) return undefined;
      obstacle ??= found;
    }
    obstacle ??= refusal;
    if (!mayAddOptional || obstacle.kind === 'forbidden') return obstacle;

    // Only a field that the rule read before it refused can change the outcome.
    for (const field of [...lacked].filter(
      (one) => fields.has(one) && isUsed(one) && !askedFor.includes(one),
    )) {
      const candidates = this.listClosed(field, input);
      if (candidates && !(yield* this.tryEach(input, field, candidates, false))) return undefined;
    }
    return obstacle;
  }

  private *tryEach(
    input: Values,
    field: string,
    { values, more, noun = field }: Candidates,
    mayAddOptional: boolean,
  ): Steps<Refusal | undefined> {
    let deepest: Refusal | undefined;
    for (const candidate of values) {
      const value = this.toValue(field, candidate.value);
      const refusal =
        value !== undefined && (yield* this.complete({ ...input, [field]: value }, mayAddOptional));
      if (!refusal) return undefined;
      if (!deepest || depth(refusal) > depth(deepest)) deepest = refusal;
    }
    if (more) throw OUT_OF_WORK;
    if (deepest && deepest.kind !== 'unknown') return deepest;
    return new Refusal('against-the-rules', 'nothing-to-choose', `There is no ${noun} to choose for this.`);
  }

  /** A field's candidates. `orDeclared` takes its declared choices if its schema gives none. */
  private list(field: string, input: Values, orDeclared: boolean): Candidates | undefined {
    const { type, lister, declared, given, left } = this.space;
    const own = lookup(given, field);
    if (own) return { values: own.map((value) => ({ value })) };
    const inSchema = declared ? undefined : lister.inSchema(type, field);
    if (inSchema || !orDeclared) return inSchema;
    if (this.space.mayChoose?.(field, input) === false) return { values: [] };
    const found = lister.declared(type, field, input);
    left.search -= Math.floor((found?.values.length ?? 0) / CHOICES_PER_DECISION);
    return found;
  }

  /** All the values that a field can take. Nothing, for one that is typed. */
  private listClosed(field: string, input: Values): Candidates | undefined {
    const found = this.list(field, input, true);
    return found?.open ? undefined : found;
  }

  /** A candidate as a field takes it, or nothing if it does not fit. A list gets just that one. */
  private toValue(field: string, candidate: unknown): unknown {
    const fieldType = this.space.fields.get(field)?.fieldType;
    const typed = schemaAt(this.space.type, field)?.type === 'array' ? [candidate] : candidate;
    const value = fieldType?.clean ? fieldType.clean(typed) : typed;
    return fieldType && fieldType.validate(value) === undefined ? value : undefined;
  }
}
