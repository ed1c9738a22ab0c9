import { inOrder, type Keyed, lookup, slice, type World } from '@ledger/rulebook';
import type { Attribute } from '../attributes.js';
import type { Attack, Declared, Form, Step, Work } from './shapes.js';

export const RULINGS = ['awaited', 'approved', 'denied'] as const;

export interface Declaration extends Declared {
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
}

export interface Defend {
  readonly actor: string;
  readonly by: Form;
  readonly attribute: Attribute;
  readonly persona: string | null;
}

interface HeldAttack extends Attack {
  readonly id: string;
  /** Whether it is a step of an algorithm that is still running. */
  readonly queued: boolean;
}

/** All but `held` are keyed by actor. */
export interface Conflict {
  readonly underWay: boolean;
  readonly tick: number;
  readonly declarations: Keyed<Declaration>;
  readonly runs: Keyed<Run>;
  readonly defends: Keyed<Defend>;
  readonly held: readonly HeldAttack[];
}

export const PEACE: Conflict = {
  underWay: false,
  tick: 1,
  declarations: {},
  runs: {},
  defends: {},
  held: [],
};

export const conflict = slice<Conflict>('donnerjack.conflict', PEACE);

export const declarations = (world: World): Declaration[] => inOrder(conflict.of(world).declarations);
export const runs = (world: World): Run[] => inOrder(conflict.of(world).runs);
export const defends = (world: World): Defend[] => inOrder(conflict.of(world).defends);

export const declarationOf = (world: World, actor: string): Declaration | undefined =>
  lookup(conflict.of(world).declarations, actor);
export const runOf = (world: World, actor: string): Run | undefined => lookup(conflict.of(world).runs, actor);
export const defendOf = (world: World, actor: string): Defend | undefined =>
  lookup(conflict.of(world).defends, actor);

export const isBeingBuilt = (world: World, id: string): boolean =>
  runs(world).some(({ proge }) => proge?.id === id && proge.isNew);

/** Whether Attacks on it must wait: it is running an algorithm, or one is working on it. */
export const isSheltered = (world: World, id: string): boolean =>
  runs(world).some(({ actor, proge }) => actor === id || proge?.id === id);
