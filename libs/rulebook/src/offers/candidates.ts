import { campaign } from '../campaign/state.js';
import {
  type Choice,
  type ChoiceContext,
  CHOICES,
  type Choices,
  HAS_CHOICES,
} from '../definitions/choices.js';
import type { Collection } from '../definitions/view.js';
import { type InputClass, schemaOf } from '../input/field.js';
import { type Keyed, lookup } from '../keyed.js';
import type { Rulebook } from '../rulebook.js';
import { REFERS_TO } from '../shapes.js';

/** The most candidates that the rules judge for one field. */
export const MOST_CANDIDATES = 200;

export interface Candidates {
  readonly values: readonly Choice[];
  /** Whether a collection has items beyond these. */
  readonly more?: boolean;
  /** Whether they are only suggestions. */
  readonly open?: boolean;
  /** What one of them is called, as in "There is no auction…". */
  readonly noun?: string | undefined;
}

/** As much of JSON Schema as finding a field's values needs. */
interface Schema {
  readonly type?: string;
  readonly enum?: readonly (string | number)[];
  readonly anyOf?: readonly Schema[];
  readonly items?: Schema;
  readonly propertyNames?: Schema;
  readonly properties?: Keyed<Schema>;
  readonly [REFERS_TO]?: string;
  readonly [HAS_CHOICES]?: string;
  readonly [CHOICES]?: Choices;
}

const schemas = new WeakMap<InputClass, Schema>();

/** The schema of one choice: of a list's item, a map's key, or the first of several types. */
function single(schema: Schema): Schema {
  const inner = schema.anyOf?.[0] ?? schema.items ?? schema.propertyNames;
  return inner ? single(inner) : schema;
}

/** The schema of a field, or with a path such as `steps.target`, of a field inside one. */
export function schemaAt(type: InputClass, path: string): Schema | undefined {
  if (!schemas.has(type)) schemas.set(type, schemaOf(type));
  return path
    .split('.')
    .reduce((schema, name) => schema && lookup(single(schema).properties ?? {}, name), schemas.get(type));
}

export const declaresChoices = (type: InputClass, path: string): boolean =>
  single(schemaAt(type, path) ?? {})[CHOICES] !== undefined;

const players: Choices = ({ state }) =>
  Object.values(campaign.of(state).members).flatMap(({ id, label, role, revoked }) =>
    role === 'player' && !revoked ? { value: id, label } : [],
  );

/** Lists the values that fields may take, among those that one viewer may know of. */
export class CandidateLister {
  private readonly idLists = new Map<string, Candidates>();

  constructor(
    private readonly rulebook: Rulebook,
    private readonly context: ChoiceContext,
  ) {}

  /** The choices that a field declares beside an input. Without any, it has what its schema allows. */
  declared(type: InputClass, path: string, input: Keyed<unknown>): Candidates | undefined {
    const schema = single(schemaAt(type, path) ?? {});
    const refersTo = schema[REFERS_TO] ?? '';
    const usual = { members: players, characters: this.rulebook.base.characterChoices };
    const choices = schema[CHOICES] ?? lookup(usual, refersTo);
    if (!choices) return this.inSchema(type, path, Infinity);
    const values = choices(this.context, input, path);
    return { values, open: schema[HAS_CHOICES] === 'open', noun: this.collectionAt(refersTo)?.noun };
  }

  /** What a field's schema allows: the words of an enum, the two values of a flag, or the ids in a collection. */
  inSchema(type: InputClass, path: string, most = MOST_CANDIDATES): Candidates | undefined {
    const { enum: words, type: kind, [REFERS_TO]: refersTo } = single(schemaAt(type, path) ?? {});
    const fixed = kind === 'boolean' ? [true, false] : words;
    if (fixed) return { values: fixed.map((value) => ({ value })) };
    if (refersTo === undefined) return undefined;
    const key = `${most} ${refersTo}`;
    if (!this.idLists.has(key)) this.idLists.set(key, this.listIds(refersTo, most));
    return this.idLists.get(key);
  }

  private collectionAt(path: string): Collection | undefined {
    const view = this.rulebook.views.get(path);
    return view?.defines === 'collection' ? view : undefined;
  }

  private listIds(path: string, most: number): Candidates {
    const { state, viewer } = this.context;
    const collection = this.collectionAt(path);
    const items = collection?.current(state) ?? Object.values(campaign.of(state).members);
    const cast = this.rulebook.castOf(state);
    // A player's own characters come first, so that a long cast cannot push them off the list.
    const own = path === 'characters' ? items.filter(({ id }) => cast.playerOf(id) === viewer.id) : [];
    const values: Choice[] = [];
    for (const item of new Set([...own, ...items])) {
      const shown = collection ? collection.show(item, this.context) : item;
      if (shown === undefined) continue;
      if (values.length === most) return { values, more: true, noun: collection?.noun };
      const { name, label = name } = shown as { name?: string | null; label?: string };
      values.push({ value: item.id, label: label ?? undefined });
    }
    return { values, more: false, noun: collection?.noun ?? 'member' };
  }
}
