import { aside, change, counted, event, Id, listed, Modifier, put, Reason, without, z } from '@ledger/rules';
import { who } from '../actors.js';
import { Attribute, titleOf } from '../attributes.js';
import { addedPower, severalDefends } from '../rule-changes.js';
import { acting, type Action, ACTIONS, Attack, CorePersona, Form, Intent, Work } from './shapes.js';
import { type Conflict, conflict, Defend, defendKey, PEACE, withoutDefendsOf } from './state.js';

const Override = z.string().nullable().describe("The GM's reason, if the GM decided the outcome");

const judged = {
  modifiers: z
    .array(Modifier)
    .describe("In ranks, as they count for the one who acts: Core, empowering, and the GM's"),
  override: Override,
};

const overruled = (override: string | null) => (override === null ? '' : `, as the GM rules: ${override}`);

export const gapText = (ranks: number) =>
  ranks === 0 ? 'at equal rank' : `${counted(Math.abs(ranks), 'rank')} ${ranks > 0 ? 'ahead' : 'behind'}`;

const power = (attribute: Attribute, core: boolean) => `${core ? 'Core ' : ''}${titleOf(attribute)}`;

export const conflictBegan = conflict.event({
  type: 'donnerjack.conflict-began',
  summary: 'Someone has declared, so ticks are counted from here on',
  shape: z.strictObject({}),
  text: () => 'Time in Virtù slows to ticks',
  evolve: (state, _, { seq }) => ({ ...state, underWay: true, justBegun: true, beganAt: seq }),
});

export const conflictEnded = conflict.event({
  type: 'donnerjack.conflict-ended',
  summary: 'Ticks are no longer counted. Declarations, Defends, running algorithms and held Attacks all end',
  shape: z.strictObject({ reason: Reason }),
  text: ({ reason }) => `The conflict is over${aside(reason)}`,
  evolve: () => PEACE,
});

export const tickResolved = conflict.event({
  type: 'donnerjack.tick-resolved',
  summary: 'A tick is over',
  shape: z.strictObject({ tick: z.int().describe('Counted from 1 in each conflict') }),
  minor: true,
  text: ({ tick }) => `Tick ${tick} ends`,
  evolve: (state) => ({ ...state, justBegun: false, tick: state.tick + 1, declarations: {} }),
});

const ACTION_NOUNS: Readonly<Record<Action, string>> = {
  haque: 'haque',
  attack: 'Attack',
  defend: 'Defend',
  disrupt: 'Disrupt',
  algorithm: 'algorithm',
  unhaque: 'attempt to unhaque a Persona',
  bind: 'attempt to bind a Persona',
  pass: 'pause',
  manifest: 'attempt to manifest a Persona',
  move: 'move',
};

export const actionLapsed = event({
  type: 'donnerjack.action-lapsed',
  summary: 'An action comes to nothing, as what it needed has gone since it was declared',
  shape: z.strictObject({
    ...acting,
    action: z.enum(ACTIONS),
    cause: z.string().describe('The code with which it would now be refused'),
  }),
  text: ({ by, action }, names) => `The ${ACTION_NOUNS[action]} by ${who(by, names)} comes to nothing`,
});

const running = { ...acting, algorithm: Id, name: z.string() };

export const algorithmStarted = conflict.event({
  type: 'donnerjack.algorithm-started',
  summary: 'An algorithm begins, with the steps that were declared and ruled on',
  shape: z.strictObject({ ...running, ticks: z.int(), proge: Work.nullable(), intent: Intent }),
  text: ({ by, name, ticks, intent }, names) =>
    `${who(by, names)} sets the ${ticks}-tick algorithm ${name} running${aside(intent)}`,
  evolve: (state, { intent, ...run }) => ({
    ...state,
    runs: put(state.runs, run.actor, {
      ...run,
      stepsLeft: state.declarations[run.actor]?.steps ?? [],
      goneTargets: [],
    }),
  }),
});

export const algorithmStepped = conflict.event({
  type: 'donnerjack.algorithm-stepped',
  summary: 'An algorithm takes its next step',
  shape: z.strictObject({ ...running, step: z.int(), ticks: z.int() }),
  minor: true,
  text: ({ name, step, ticks }) => `${name} runs step ${step} of ${ticks}`,
  evolve: (state, { actor }) => ({
    ...state,
    runs: change(state.runs, actor, ({ stepsLeft }) => ({ stepsLeft: stepsLeft.slice(1) })),
  }),
});

/** Ends an actor's running algorithm. The Attacks that it had queued now wait only for their targets. */
export function withoutRun(state: Conflict, actor: string): Conflict {
  const held = state.held.map((attack) =>
    attack.attacker === actor ? { ...attack, queued: false } : attack,
  );
  return { ...state, runs: without(state.runs, actor), held };
}

export const algorithmFinished = conflict.event({
  type: 'donnerjack.algorithm-finished',
  summary: 'An algorithm has taken its last step',
  shape: z.strictObject(running),
  text: ({ by, name }, names) => `${who(by, names)} completes ${name}`,
  evolve: (state, { actor }) => withoutRun(state, actor),
});

export const algorithmStopped = conflict.event({
  type: 'donnerjack.algorithm-stopped',
  summary: 'The GM breaks off an algorithm',
  shape: z.strictObject({ ...running, reason: Reason }),
  text: ({ by, name, reason }, names) =>
    `${name} breaks off in the hands of ${who(by, names)}${aside(reason)}`,
  evolve: (state, { actor }) => withoutRun(state, actor),
});

const guard = { ...acting, attribute: Attribute };

export const defendRaised = conflict.event({
  type: 'donnerjack.defend-raised',
  summary: 'An actor guards against one Attribute, in place of any earlier Defend against it',
  shape: Defend.extend({
    intent: Intent,
    keepsOthers: z.literal(true).optional().describe("Without it, the actor's other Defends end"),
  }),
  addedFields: { keepsOthers: { by: severalDefends } },
  text: ({ by, attribute, persona, intent }, names) =>
    `${who(by, names)} raises a ${persona === null ? '' : 'Core '}Defend against ${titleOf(attribute)}${aside(intent)}`,
  evolve: (state, { actor, by, attribute, persona, keepsOthers }) => {
    const others = keepsOthers ? state.defends : withoutDefendsOf(state.defends, actor);
    return {
      ...state,
      defends: others.set(defendKey({ actor, attribute }), { actor, by, attribute, persona }),
    };
  },
});

const lowered = (state: Conflict, defend: Pick<Defend, 'actor' | 'attribute'>) => ({
  ...state,
  defends: state.defends.remove(defendKey(defend)),
});

export const defendBroken = conflict.event({
  type: 'donnerjack.defend-broken',
  summary: 'An Attack has broken through a Defend',
  shape: z.strictObject(guard),
  text: ({ by, attribute }, names) =>
    `The Defend of ${who(by, names)} against ${titleOf(attribute)} shatters`,
  evolve: lowered,
});

export const defendCancelled = conflict.event({
  type: 'donnerjack.defend-cancelled',
  summary: 'The GM takes down a Defend',
  shape: z.strictObject({ ...guard, reason: Reason }),
  text: ({ by, attribute, reason }, names) =>
    `${who(by, names)} no longer defends against ${titleOf(attribute)}${aside(reason)}`,
  evolve: lowered,
});

export const disruptResolved = event({
  type: 'donnerjack.disrupt-resolved',
  summary: "A Disrupt foils its target's haque, or finds none to foil",
  shape: z.strictObject({
    ...acting,
    target: Id,
    against: Form,
    attribute: Attribute,
    persona: CorePersona,
    foiled: z.boolean(),
    degree: z.int().describe('Ranks above the target, modifiers included; negative if below'),
    ...judged,
    intent: Intent,
  }),
  text: ({ by, against, attribute, foiled, degree, override, intent }, names) =>
    `${who(by, names)} ${foiled ? 'disrupts' : 'fails to disrupt'} the ${titleOf(attribute)} of ${who(against, names)}${aside(intent)}${
      foiled ? `, ${gapText(degree)}` : ''
    }${overruled(override)}`,
});

const haque = {
  ...acting,
  attribute: Attribute,
  persona: CorePersona,
  target: Id.nullable(),
  intent: Intent,
  override: Override,
};

export const haqueSucceeded = event({
  type: 'donnerjack.haque-succeeded',
  summary: 'A haque is done, and has its effect from the next tick',
  shape: z.strictObject({ ...haque, proge: Id.nullable(), progeName: z.string().nullable() }),
  text: ({ by, attribute, persona, progeName, intent, override }, names) =>
    `${who(by, names)} haques ${power(attribute, persona !== null)}${
      progeName === null ? '' : ` into ${progeName}`
    }${aside(intent)}${overruled(override)}`,
});

export const haqueDisrupted = event({
  type: 'donnerjack.haque-disrupted',
  summary: 'A haque fails',
  shape: z.strictObject({
    ...haque,
    disruptors: z.array(Id),
    degree: z.int().nullable().describe('That of the best Disrupt; null if the GM alone foiled it'),
  }),
  text: ({ by, attribute, intent, override }, names) =>
    `The ${titleOf(attribute)} haque of ${who(by, names)} falls apart${aside(intent)}${overruled(override)}`,
});

export const attackHeld = conflict.event({
  type: 'donnerjack.attack-held',
  summary: 'An Attack waits for the end of an algorithm',
  shape: Attack.extend({
    attack: Id,
    queued: z.boolean().describe("Whether it is a step of the attacker's own algorithm"),
    addedPower: z.array(Modifier).optional().describe('The ranks that Core and empowering add to it'),
  }),
  addedFields: { addedPower: { by: addedPower } },
  text: ({ by, against, attribute, core, intent }, names) =>
    `The ${power(attribute, core)} Attack of ${who(by, names)} on ${who(against, names)} hangs in the air${aside(intent)}`,
  evolve: (state, { attack: id, ...attack }) => ({ ...state, held: [...state.held, { id, ...attack }] }),
});

const released = (state: Conflict, { attack }: { readonly attack: string | null }) =>
  attack === null ? state : { ...state, held: state.held.filter(({ id }) => id !== attack) };

export const attackResolved = conflict.event({
  type: 'donnerjack.attack-resolved',
  summary: 'An Attack lands or is blocked. The GM records what follows',
  shape: Attack.extend({
    attack: Id.nullable().describe('Its id, if it was held'),
    defended: z.boolean().describe('Whether it met a Defend against its Attribute'),
    landed: z.boolean(),
    margin: z.int().describe('Ranks above the target, modifiers included; negative if below'),
    ...judged,
  }),
  text({ by, against, attribute, core, intent, defended, landed, margin, modifiers, override }, names) {
    const outcome = landed ? (defended ? 'breaks through' : 'lands') : defended ? 'is blocked' : 'misses';
    const circumstances = aside(listed(modifiers.map(({ reason }) => reason)));
    return `${who(by, names)} attacks ${who(against, names)} with ${power(attribute, core)}${aside(intent)}: it ${outcome}, ${gapText(margin)}${circumstances}${overruled(override)}`;
  },
  evolve: released,
});

export const attackCancelled = conflict.event({
  type: 'donnerjack.attack-cancelled',
  summary: 'The GM takes away a held Attack',
  shape: z.strictObject({ attack: Id, attacker: Id, by: Form, target: Id, against: Form, reason: Reason }),
  text: ({ by, against, reason }, names) =>
    `The held Attack of ${who(by, names)} on ${who(against, names)} fades${aside(reason)}`,
  evolve: released,
});
