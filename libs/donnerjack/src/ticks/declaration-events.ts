import { aside, change, listed, type Names, put, Reason, without } from '@ledger/rulebook';
import { z } from 'zod';
import { who } from '../actors.js';
import { Attribute, titleOf } from '../attributes.js';
import { acting, type Action, coreParts, Declared } from './shapes.js';
import { conflict, type Declaration } from './state.js';

function planOf({ action, attribute, target, proge, persona, algorithm }: Declared, names: Names): string {
  const aim = names.character(target ?? '');
  const means = listed([attribute ? titleOf(attribute) : [], persona ? `the Persona ${persona}` : []].flat());
  const plans: Record<Action, string> = {
    haque: `haque ${means}${proge ? ` into ${proge}` : ''}`,
    attack: `attack ${aim} with ${means}`,
    defend: `defend with ${means}`,
    disrupt: `disrupt ${aim} with ${means}`,
    algorithm: `run ${algorithm ?? ''}`,
    unhaque: `unhaque ${means}`,
    bind: `bind ${means} into ${aim}`,
    pass: 'let the tick pass',
  };
  return plans[action];
}

export const actionDeclared = conflict.event({
  type: 'donnerjack.action-declared',
  summary: 'An actor secretly chooses its action for this tick, in place of any earlier choice',
  shape: Declared,
  minor: true,
  text: (declared, names) =>
    `${who(declared.by, names)} means to ${planOf(declared, names)}${aside(declared.intent)}`,
  evolve: (state, declared) => ({
    ...state,
    declarations: put(state.declarations, declared.actor, {
      ...declared,
      ruling: coreParts(declared).length > 0 ? 'awaited' : null,
    }),
  }),
});

function linkedWith(declaration: Declaration, attributes: readonly Attribute[]): Partial<Declaration> {
  const left = [...attributes];
  const link = ({ persona, attribute }: Pick<Declared, 'persona' | 'attribute'>) =>
    (persona === null ? undefined : left.shift()) ?? attribute;
  return {
    attribute: link(declaration),
    steps: declaration.steps.map((step) => ({ ...step, attribute: link(step) })),
  };
}

export const coreRuled = conflict.event({
  type: 'donnerjack.core-ruled',
  summary: 'The GM rules on whether a Persona can do what is asked of it, and links it with an Attribute',
  shape: z.strictObject({
    ...acting,
    approved: z.boolean(),
    attributes: z.array(Attribute).describe('One for each Core part of the declaration; none if denied'),
    reason: Reason,
  }),
  minor: true,
  text: ({ by, approved, attributes, reason }, names) =>
    `The GM ${approved ? 'allows' : 'denies'} the Core action of ${who(by, names)}${
      approved ? `, linked with ${listed(attributes.map(titleOf))}` : ''
    }${aside(reason)}`,
  evolve: (state, { actor, approved, attributes }) => ({
    ...state,
    declarations: change(state.declarations, actor, (declaration) => ({
      ...linkedWith(declaration, attributes),
      ruling: approved ? 'approved' : 'denied',
    })),
  }),
});

export const declarationCancelled = conflict.event({
  type: 'donnerjack.declaration-cancelled',
  summary: 'A declaration is taken back',
  shape: z.strictObject({ ...acting, reason: Reason }),
  minor: true,
  text: ({ by, reason }, names) => `${who(by, names)} is undecided again${aside(reason)}`,
  evolve: (state, { actor }) => ({ ...state, declarations: without(state.declarations, actor) }),
});
