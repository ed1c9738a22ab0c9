import {
  anyPlayer,
  command,
  CommandInput,
  definitionsIn,
  DrawingInput,
  GM_ONLY,
  RequiredField,
  slice,
  theGm,
  view,
  whole,
  z,
} from '@ledger/rules';
import { RulesTable } from '@ledger/testing';

export const vault = slice('vault', { code: 0, knocks: 0 });

export const locked = vault.event({
  type: 'vault.locked',
  summary: 'The vault gets a code',
  shape: z.strictObject({ code: z.int() }),
  text: ({ code }) => `The code is ${code}`,
  evolve: (state, { code }) => ({ ...state, code }),
});

export const knocked = vault.event({
  type: 'vault.knocked',
  summary: 'Someone knocks',
  shape: z.strictObject({ times: z.int() }),
  text: ({ times }) => `${times} knocks`,
  evolve: (state, { times }) => ({ ...state, knocks: state.knocks + times }),
});

class LockInput extends CommandInput {
  @RequiredField(whole(1, 9), 'The code') code!: number;
}

export const locking = (decide) =>
  command({ name: 'vault.lock', summary: 'Lock it', input: LockInput, sender: theGm, decide });

export const knocking = (decide) =>
  command({
    name: 'vault.knock',
    summary: 'Knock',
    input: DrawingInput,
    sender: anyPlayer,
    decide: (_, context) => decide(context),
  });

export const showing = (show, more = {}) =>
  view({ path: 'door', summary: 'The door', shape: z.looseObject({}), show, ...more });

const sound = {
  REFUSALS: ['too-loud'],
  locked,
  knocked,
  lock: locking(({ code }, context) => context.emit(locked, { code }, GM_ONLY)),
  knock: knocking((context) => context.emit(knocked, { times: context.dice('knock', '1d6').roll().total })),
  door: showing(({ state }) => ({ knocks: vault.of(state).knocks })),
};

/** A small outside game that keeps every rule, unless some of its definitions are replaced. */
export const vaultWith = (definitions = {}) => ({
  name: 'vault',
  title: 'The Vault',
  definitions: definitionsIn({ ...sound, ...definitions }),
});

/** The GM sets a secret code, and two players knock. */
export function playVault(definitions = {}, { code = 1, knock = {}, ...options } = {}) {
  const table = new RulesTable([vaultWith(definitions)], { settings: { tableDice: 'all' }, ...options });
  table.send('gm', 'character.create', { name: 'Fox', player: 'ana' });
  table.send('gm', 'vault.lock', { code });
  table.send('ana', 'vault.knock', knock);
  table.send('ben', 'vault.knock', knock);
  return table;
}
