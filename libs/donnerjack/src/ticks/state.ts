import {
  type Audience,
  type Data,
  gmAndPlayersOf,
  IdMap,
  inOrder,
  type InputContext,
  type Keyed,
  lookup,
  type Modifier,
  slice,
  type State,
  z,
} from '@ledger/rules';
import { isOut } from '../aions/down.js';
import { Attribute } from '../attributes.js';
import {
  acting,
  type Attack,
  CorePersona,
  type Declared,
  type Form,
  type Step,
  type Work,
} from './shapes.js';

export const RULINGS = ['awaited', 'approved', 'denied'] as const;

export interface Reference {
  readonly kind: 'target' | 'proge' | 'persona' | 'algorithm';
  readonly id: string;
}

export interface Declaration extends Declared {
  /** The first thing it names that has since left play. Something new with the same id is not what was meant. */
  readonly gone?: Reference;
  /** `null` unless it draws on a Persona. */
  readonly ruling: (typeof RULINGS)[number] | null;
}

/** An algorithm that has begun. */
interface Run {
  readonly actor: string;
  readonly by: Form;
  readonly algorithm: string;
  readonly name: string;
  readonly ticks: number;
  readonly proge: Work | null;
  readonly stepsLeft: readonly Step[];
  /** The targets of its steps that have left play since it began. */
  readonly goneTargets: readonly string[];
}

export const Defend = z.strictObject({ ...acting, attribute: Attribute, persona: CorePersona });
export type Defend = Data<typeof Defend>;

/** An Attack with the ranks that Core and empowering added when it was made, which it keeps while it is held. */
export interface MadeAttack extends Attack {
  readonly addedPower?: readonly Modifier[];
}

interface HeldAttack extends MadeAttack {
  readonly id: string;
  /** Whether it is a step of an algorithm that is still running. */
  readonly queued: boolean;
}

/** `declarations` and `runs` are keyed by actor, and `defends` by {@link defendKey}. */
export interface Conflict {
  readonly underWay: boolean;
  /** Whether it is under way and none of its ticks has been resolved. */
  readonly justBegun: boolean;
  /** The event that began it. */
  readonly beganAt: number;
  readonly tick: number;
  readonly declarations: Keyed<Declaration>;
  readonly runs: Keyed<Run>;
  readonly defends: IdMap<Defend, 'actor' | 'aion' | 'persona'>;
  readonly held: readonly HeldAttack[];
}

export const PEACE: Conflict = {
  underWay: false,
  justBegun: false,
  beganAt: 0,
  tick: 1,
  declarations: {},
  runs: {},
  defends: IdMap.empty({
    actor: ({ actor }: Defend) => actor,
    aion: ({ by }: Defend) => by.aion,
    persona: ({ persona }: Defend) => persona,
  }),
  held: [],
};

export const conflict = slice<Conflict>('donnerjack.conflict', PEACE);

export const declarations = (state: State): Declaration[] => inOrder(conflict.of(state).declarations);

/** The declarations that count: those of gods who can act. One counts again if its god comes round before the tick. */
export const liveDeclarations = (context: InputContext): Declaration[] =>
  declarations(context.state).filter(({ by }) => !isOut(context, by.aion));

export const runs = (state: State): Run[] => inOrder(conflict.of(state).runs);

export const declarationOf = (state: State, actor: string): Declaration | undefined =>
  lookup(conflict.of(state).declarations, actor);
export const runOf = (state: State, actor: string): Run | undefined => lookup(conflict.of(state).runs, actor);

/** An actor has at most one Defend against each Attribute. */
export const defendKey = ({ actor, attribute }: Pick<Defend, 'actor' | 'attribute'>): string =>
  `${actor} ${attribute}`;

export const withoutDefendsOf = (standing: Conflict['defends'], actor: string): Conflict['defends'] =>
  standing.where('actor', actor).reduce((left, defend) => left.remove(defendKey(defend)), standing);

export const isBeingBuilt = (state: State, id: string): boolean =>
  runs(state).some(({ proge }) => proge?.id === id && proge.isNew);

/** Whether Attacks on an actor must wait: it is running an algorithm, or one is working on it. */
export const holdsAttacks = (state: State, id: string): boolean =>
  runs(state).some(({ actor, proge }) => actor === id || proge?.id === id);

/** Who knows what an actor is about to do. Opening an NPC's sheet does not open its plans. */
export const declarationAudience = ({ aion }: Form): Audience => gmAndPlayersOf(aion);
