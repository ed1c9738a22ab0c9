import {
  badField,
  flag,
  listOf,
  type Modifier,
  ModifierInput,
  name,
  nested,
  OptionalField,
  refuse,
  RequiredField,
  type State,
  sumOf,
} from '@ledger/rules';
import { actorOf, calledById } from '../actors.js';
import { ladder } from '../aions/ranks.js';
import { aionOf } from '../aions/state.js';
import { type Attribute, attribute } from '../attributes.js';
import { findAvatar } from '../avatars/state.js';
import { actorId, targetId } from '../choices.js';
import { houseRules } from '../house-rules.js';
import { personae } from '../personae/state.js';
import { findProge } from '../proges/state.js';
import { conflict } from './state.js';
import { TickInput } from './tick-input.js';

export const REFUSALS = ['nothing-to-override'] as const;

class RankModifierInput extends ModifierInput {
  @RequiredField(actorId, 'The actor that it helps or hinders, by so many ranks') actor!: string;
  @OptionalField(attribute, 'The one Attribute that it bears on; all by default') attribute?: Attribute;
}

class OverrideInput {
  @RequiredField(actorId, 'The actor whose haque, Disrupt or Attacks the GM decides') actor!: string;
  @OptionalField(targetId, 'Only what it does to this target') target?: string;
  @RequiredField(flag, 'Whether the haque works, the Disrupt foils, or the Attack lands') succeeds!: boolean;
  @RequiredField(name, 'Why') reason!: string;
}

export class ResolveInput extends TickInput {
  @OptionalField(
    listOf(nested(RankModifierInput), { max: 50 }),
    'Circumstances: divided attention, a hostile site',
  )
  modifiers?: readonly RankModifierInput[];
  @OptionalField(listOf(nested(OverrideInput), { max: 50 }), 'Outcomes that the GM decides outright')
  overrides?: readonly OverrideInput[];
}

interface Contender {
  readonly id: string;
  readonly aion: string;
  readonly unempowered: boolean;
  readonly addedPower: readonly Modifier[];
}

/** Ruling: the book says that empowering and Core add power, and not how much. House rules give each a worth in ranks. */
function addedPowerOf(state: State, actor: string, core: boolean): Modifier[] {
  const { empowermentRanks, coreRanks } = houseRules.of(state);
  const proge = findProge(state, actor);
  const adding = (reason: string, value: number) => (value > 0 ? [{ reason, value }] : []);
  if (!proge)
    return adding(`${findAvatar(state, actor)?.name ?? actor} draws on a Persona`, core ? coreRanks : 0);
  return [
    ...adding(`${proge.name} is empowered`, (proge.empowerments.length - 1) * empowermentRanks),
    ...adding(`${proge.name} holds a Persona`, personae.of(state).countWhere('host', actor) * coreRanks),
  ];
}

function isUnempowered(state: State, actor: string, attribute: Attribute): boolean {
  if (houseRules.of(state).progeAttributes === 'aion') return false;
  return findProge(state, actor)?.empowerments.includes(attribute) === false;
}

/**
 * Compares ranks for one tick, with the GM's modifiers and overrides. It reads the state from before the tick, since a
 * haque has its effect only from the next.
 */
export class Comparisons {
  private readonly used = new Set<OverrideInput>();

  constructor(
    private readonly state: State,
    private readonly modifiers: readonly RankModifierInput[] = [],
    private readonly overrides: readonly OverrideInput[] = [],
  ) {
    const { held } = conflict.of(state);
    for (const { actor } of [...modifiers, ...overrides])
      if (!held.some(({ attacker }) => attacker === actor)) actorOf(state, actor);
    overrides.forEach(({ actor, target }, index) => {
      if (overrides.findIndex((other) => other.actor === actor && other.target === target) < index)
        badField(`overrides[${index}]`, `decides for ${calledById(state, actor)} a second time`);
    });
  }

  contender(id: string, aion: string, attribute: Attribute, core = false): Contender {
    return {
      id,
      aion,
      unempowered: isUnempowered(this.state, id, attribute),
      addedPower: addedPowerOf(this.state, id, core),
    };
  }

  /** How many ranks `one` stands above `other`, and the modifiers that went into that. */
  compare(one: Contender, other: Contender, attribute: Attribute): { gap: number; modifiers: Modifier[] } {
    const pointsOf = ({ aion, unempowered }: Contender) =>
      unempowered ? 0 : aionOf(this.state, aion).attributes[attribute];
    const rankOf = ladder(this.state, attribute, [pointsOf(one), pointsOf(other)]);
    const circumstances = this.modifiers
      .filter((modifier) => (modifier.attribute ?? attribute) === attribute)
      .filter(({ actor }) => actor === one.id || actor === other.id)
      .map(({ actor, reason, value }) => ({ reason, value: actor === one.id ? value : 0 - value }));
    const modifiers = [
      ...one.addedPower,
      ...other.addedPower.map(({ reason, value }) => ({ reason, value: -value })),
      ...circumstances,
    ];
    return { gap: rankOf(pointsOf(other)) - rankOf(pointsOf(one)) + sumOf(modifiers), modifiers };
  }

  /** An override that names the target beats one that covers all that the actor does. */
  overrideFor(actor: string, target: string | null): OverrideInput | undefined {
    const own = this.overrides.filter((override) => override.actor === actor);
    const override = own.find((one) => one.target === target) ?? own.find((one) => one.target === undefined);
    if (override) this.used.add(override);
    return override;
  }

  checkAllUsed(): void {
    const idle = this.overrides.find((override) => !this.used.has(override));
    if (idle) {
      refuse(
        'nothing-to-override',
        `No haque, Disrupt or Attack of ${calledById(this.state, idle.actor)}${idle.target ? ` on ${calledById(this.state, idle.target)}` : ''} is decided this tick. A held Attack is overridden in the tick when it fires.`,
      );
    }
  }
}
