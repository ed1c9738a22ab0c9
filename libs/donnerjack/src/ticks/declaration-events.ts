import {
  aside,
  capitalised,
  change,
  type Data,
  listed,
  type Names,
  put,
  Reason,
  without,
  z,
} from '@ledger/rules';
import { who } from '../actors.js';
import { PLACE_NAMES } from '../aions/state.js';
import { Attribute, titleOf } from '../attributes.js';
import { manifestTakesATick, moveTakesATick, namedDeclarations } from '../rule-changes.js';
import { acting, type Action, coreParts, Declared, Form } from './shapes.js';
import { conflict, type Declaration } from './state.js';

const Named = z
  .strictObject({
    target: Form.optional(),
    proge: z.string().optional(),
    persona: z.string().optional(),
    algorithm: z.string().optional(),
  })
  .describe('What its ids were called when it was declared');
export type Named = Data<typeof Named>;

const NamedDeclaration = Declared.extend({ named: Named.optional() });

/** An older event holds ids and no names. Most ids were made from names, so `cloud-of-death` reads "Cloud of death". */
const inWords = (id: string | null) => id && capitalised(id.replaceAll('-', ' '));

function aimOf(target: string | null, names: Names): string {
  const name = names.character(target ?? '');
  return name === target ? (inWords(target) ?? '') : name;
}

function planOf({ named = {}, ...declared }: Data<typeof NamedDeclaration>, names: Names): string {
  const { action, attribute, target, avatar, place = 'elsewhere', site } = declared;
  const { persona = inWords(declared.persona), algorithm = inWords(declared.algorithm) } = named;
  const proge = named.proge ?? (declared.createsProge ? declared.proge : inWords(declared.proge));
  const aim = named.target ? who(named.target, names) : aimOf(target, names);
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
    manifest: `manifest ${means}${avatar ? ` as ${avatar}` : ''}`,
    move: `move to ${PLACE_NAMES[place]}${aside(site)}`,
  };
  return plans[action];
}

export const actionDeclared = conflict.event({
  type: 'donnerjack.action-declared',
  summary: 'An actor secretly chooses its action for this tick, in place of any earlier choice',
  shape: NamedDeclaration,
  addedFields: {
    named: { by: namedDeclarations },
    avatar: { by: manifestTakesATick },
    place: { by: moveTakesATick },
    site: { by: moveTakesATick },
  },
  minor: true,
  text: (declared, names) =>
    `${who(declared.by, names)} means to ${planOf(declared, names)}${aside(declared.intent)}`,
  evolve: (state, { named, ...declared }) => ({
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
