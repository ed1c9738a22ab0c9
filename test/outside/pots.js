// A game for the tests of `--rules`, in plain JavaScript. Players put coins in a pot and spin for it, and the GM rigs it.
// Its second version costs 2 to spin, where the first cost 1.
import {
  account,
  activeCharacter,
  anyCharacter,
  anyPlayer,
  characterCreated,
  CharacterId,
  characterId,
  collection,
  command,
  CommandInput,
  controllerOf,
  definitionsIn,
  DrawingInput,
  EVERYONE,
  event,
  gameTime,
  GM_ONLY,
  isEventOf,
  line,
  OptionalField,
  projection,
  reaction,
  refuse,
  RequiredField,
  ruleChange,
  settings,
  sheet,
  sheetAudience,
  slice,
  theGm,
  view,
  whole,
  z,
} from 'campaign-ledger/rules';

function inputOf(base, fields, Field = RequiredField) {
  class Input extends base {}
  for (const [name, type] of Object.entries(fields)) Field(type, name)(Input.prototype, name);
  return Input;
}

export function pots(version = 1, more = {}) {
  const dearSpins = ruleChange({ name: 'dear-spins', since: 2, summary: 'A spin costs 2' });
  const HouseRules = inputOf(Object, { most: whole(1, 100) }, OptionalField);
  const houseRules =
    version === 1
      ? settings('pots', HouseRules, { most: 10 })
      : settings('pots', HouseRules, { most: 20 }, [{ until: dearSpins, defaults: { most: 10 } }]);
  const pot = slice('pots', { coins: 0, rigs: [], wounds: 0 });

  const paid = pot.event({
    type: 'pots.paid',
    summary: 'Coins go into the pot',
    shape: z.strictObject({ character: CharacterId, coins: z.int() }),
    text: ({ character, coins }, names) => `${names.character(character)} pays ${coins}`,
    evolve: (own, { coins }) => ({ ...own, coins: own.coins + coins }),
  });
  const rigged = pot.event({
    type: 'pots.rigged',
    summary: 'The GM rigs the pot',
    shape: z.strictObject({ character: CharacterId, coins: z.int() }),
    text: ({ coins }) => `The pot is rigged by ${coins}`,
    evolve: (own, data, { seq }) => ({ ...own, rigs: [...own.rigs, { id: `rig-${seq}`, seq, ...data }] }),
  });
  const said = event({
    type: 'pots.said',
    summary: 'Someone boasts',
    shape: z.strictObject({ text: z.string() }),
    text: ({ text }) => text,
  });

  const Coins = inputOf(CommandInput, { character: characterId, coins: whole(1, 100) });
  const Row = z.strictObject({ character: CharacterId, coins: z.int() });
  const rows = (recorded) =>
    isEventOf(paid, recorded) || isEventOf(rigged, recorded) ? [recorded.data] : [];

  const definitions = {
    REFUSALS: ['pot-full', 'unknown-rig'],
    ...(version > 1 && { dearSpins }),
    houseRules,
    paid,
    rigged,
    said,
    pay: command({
      name: 'pots.pay',
      summary: 'Pay into the pot',
      input: Coins,
      sender: controllerOf('character'),
      decide({ character, coins }, context) {
        activeCharacter(context.state, character);
        if (pot.of(context.state).coins + coins > houseRules.of(context.state).most)
          refuse('pot-full', 'The pot is full.');
        context.emit(paid, { character, coins });
      },
    }),
    spin: command({
      name: 'pots.spin',
      summary: 'Pay, and roll a die',
      input: inputOf(DrawingInput, { character: characterId }),
      sender: controllerOf('character'),
      decide({ character }, context) {
        const die = context.dice('spin', '1d6');
        context.emit(paid, { character, coins: version > 1 && context.rules.has(dearSpins) ? 2 : 1 });
        die.roll({ character });
      },
    }),
    rig: command({
      name: 'pots.rig',
      summary: 'Rig the pot in secret',
      input: Coins,
      sender: theGm,
      decide: ({ character, coins }, context) => void context.emit(rigged, { character, coins }, GM_ONLY),
    }),
    say: command({
      name: 'pots.say',
      summary: 'Boast',
      input: inputOf(CommandInput, { text: line() }),
      sender: anyPlayer,
      decide: ({ text }, context) => void context.emit(said, { text }),
    }),
    wounds: pot.on('hit-points.lost', (own) => ({ ...own, wounds: own.wounds + 1 })),
    toll: reaction('trump.set-sheet', ({ character }, context) => () => {
      context.emit(paid, { character, coins: 3 });
    }),
    potView: view({
      path: 'pot',
      summary: 'The pot',
      shape: z.strictObject({ coins: z.int(), wounds: z.int() }),
      show: ({ state }) => ({ coins: pot.of(state).coins, wounds: pot.of(state).wounds }),
    }),
    rigs: collection({
      path: 'rigs',
      noun: 'rig',
      summary: 'What the GM has rigged',
      shape: z.strictObject({ id: z.string(), coins: z.int() }),
      current: (state) => pot.of(state).rigs,
      show: ({ id, seq, coins }, context) => (context.sees(GM_ONLY, seq) ? { id, coins } : undefined),
    }),
    pool: account({
      name: 'pool',
      events: [characterCreated, paid],
      balancesOf: (state) => ({ balance: pot.of(state).coins }),
      audienceOf: (state, character) => sheetAudience(anyCharacter(state, character)),
    }),
    // Its author has listed no event, and has not thought of NPCs.
    room: account({
      name: 'room',
      events: [],
      balancesOf: (state) => ({
        balance:
          houseRules.of(state).most -
          pot.of(state).coins -
          pot.of(state).wounds -
          Math.floor(gameTime(state) / 86_400),
      }),
      audienceOf: () => EVERYONE,
    }),
    potSheet: sheet({ shape: z.strictObject({ welcome: z.boolean() }), show: () => ({ welcome: true }) }),
    payments: projection({ path: 'payments', summary: 'Every payment', shape: Row, rows }),
    totals: projection({ path: 'totals', summary: 'What each has paid', shape: Row, sums: ['coins'], rows }),
  };
  const all = { ...definitions, ...(typeof more === 'function' ? more({ ...definitions, pot }) : more) };
  return { name: 'pots', title: 'Pots', definitions: definitionsIn(all) };
}
