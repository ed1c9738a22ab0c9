import {
  badField,
  characterId,
  command,
  type CommandContext,
  DrawingInput,
  flag,
  forbid,
  formula,
  GM_ONLY,
  GmField,
  id,
  idIn,
  type Input,
  isId,
  type Keyed,
  looksOf,
  MAX_SLUG_LENGTH,
  name,
  newId,
  oneOf,
  OptionalField,
  refuse,
  RequiredField,
  type Sender,
  slugOf,
  Title,
  whole,
} from '@ledger/rulebook';
import { askAmount } from '../amounts.js';
import { namelessNpcs } from '../rule-changes.js';
import { byKey } from '../sheets/keys.js';
import { secretRollsCopied } from '../sheets/saved-rolls.js';
import { formulaStats } from '../sheets/levels.js';
import { splitOffLevel, stats, statsAfter } from '../sheets/stats.js';
import {
  type Character,
  CHARACTER_KINDS,
  charactersOf,
  knownCharacter,
  sheetAudience,
  table,
} from '../state.js';
import { isTaken, newOpaqueId } from './aliases.js';
import { checkCanPlay, checkRoomFor } from './commands.js';
import { characterCreated, characterNumbered } from './events.js';
import { characterPrepared, checkNotHiddenId } from './hidden.js';
import { experience, level, MAX_HIT_POINTS, maximum } from './inputs.js';
import { MOST_AT_ONCE } from './targets.js';

class CreateInput extends DrawingInput {
  @GmField(id, 'Derived from the name if left out. A hidden NPC gets one that tells nothing')
  id?: string;
  @RequiredField(name, "The character's name") name!: string;
  @OptionalField(oneOf(CHARACTER_KINDS), "pc by default; an npc's numbers and rolls are the GM's")
  kind?: Character['kind'];
  @OptionalField(idIn('members'), "The member who plays them. A player's character is their own")
  player?: string;
  @OptionalField(maximum, 'Maximum hit points; leave out in a game without them') hitPoints?: number;
  @Title('Rolled hit points')
  @OptionalField(formula, 'Dice for maximum hit points, rolled for each')
  hitPointsFormula?: string;
  @OptionalField(experience, '0 by default') xp?: number;
  @OptionalField(level, '1 by default') level?: number;
  @Title('How many')
  @GmField(whole(1, MOST_AT_ONCE), 'Makes several alike, and numbers them: Goblin 1, Goblin 2')
  count?: number;
  @GmField(
    flag,
    'Players learn nothing of an npc until character.reveal. A copy of a hidden one is hidden too',
  )
  hidden?: boolean;
  @OptionalField(stats, 'Numbers that a formula can name, as in @dex') stats?: Keyed<number>;
  @GmField(characterId, 'Starts from their kind, numbers, resources, saved rolls and text') copyOf?: string;
}

const MOST_MADE_BY_A_PLAYER = 50;

/** A player may make player characters for themselves. */
const gmOrOwnPlayer: Sender<Input<CreateInput>> = {
  role: 'player',
  check({ kind, player }, { state, sender }) {
    if (kind === 'npc' || (player !== undefined && player !== sender.id))
      forbid('gm-only', 'A player can make only a player character of their own. Ask the GM.');
    if (
      charactersOf(state).filter((one) => one.byPlayer && one.player === sender.id).length >=
      MOST_MADE_BY_A_PLAYER
    )
      refuse(
        'too-many-characters',
        `A player can make ${MOST_MADE_BY_A_PLAYER} characters. Ask the GM for more.`,
      );
  },
};

/** The slug and the name of each character to create. A batch skips the numbers that are in use. */
function newcomers(
  { id, name, count }: CreateInput,
  hidden: boolean,
  { state, seq, sender }: CommandContext,
) {
  const taken = (one: string) => isTaken(state, one, hidden);
  if (sender.role === 'player') {
    // A hidden NPC may have the id that the name would give, and a player must not learn that by trying it. No name gives
    // an id with an underscore.
    const own = `${sender.id}_${slugOf(name) ?? 'character'}`.slice(0, MAX_SLUG_LENGTH);
    return [{ slug: taken(own) ? newId(own, {}, seq, taken) : own, name }];
  }
  if (count === undefined) return [{ slug: newId('character', { id, name }, seq, taken), name }];
  const stem = id ?? slugOf(name) ?? `character-${seq}`;
  const { characters, hidden: prepared } = table.of(state);
  // A name with no Latin letters has no slug, so only the names show which numbers are in use.
  const rivals = hidden ? [characters, prepared] : [characters];
  const isNamed = (one: string) => rivals.some((some) => some.countWhere('looks', looksOf(one)) > 0);
  const found = [];
  for (let number = 1; found.length < count; number++) {
    const [slug, numbered] = [`${stem}-${number}`, `${name} ${number}`];
    if (!isId(slug)) badField('id', 'is too long to take a number');
    if (!taken(slug) && !isNamed(numbered) && characters.countWhere('alias', slug) === 0)
      found.push({ slug, name: numbered });
  }
  return found;
}

/** A copy is as secret as its original, unless the GM says otherwise. */
function isHidden(
  { hidden, kind, player }: CreateInput,
  original: Character | undefined,
  { rules }: CommandContext,
) {
  if (hidden !== undefined || !original?.hidden || !rules.has(namelessNpcs)) return hidden === true;
  if (kind === 'pc' || player !== undefined)
    badField('hidden', `must be false to give the players a copy of ${original.label}, who is still hidden`);
  return true;
}

function chooseKind(
  { name, kind, player, hidden }: Input<CreateInput>,
  original: Character | undefined,
  context: CommandContext,
) {
  if (hidden && kind === 'pc') badField('hidden', 'is only for an NPC');
  if (hidden && player !== undefined) badField('hidden', 'is only for an NPC that no player plays');
  const chosen = hidden ? 'npc' : (kind ?? original?.kind);
  if (chosen === undefined && player === undefined)
    context.quote(
      'warning',
      () => `With no kind chosen, ${name} is a player character, whose numbers everyone sees`,
    );
  return chosen ?? 'pc';
}

export const createCharacter = command({
  name: 'character.create',
  summary: 'Bring a player character or some NPCs into the story',
  audit: 'sheet',
  input: CreateInput,
  sender: gmOrOwnPlayer,
  decide(input, context) {
    const byPlayer = context.sender.role === 'player' || undefined;
    const { player = byPlayer ? context.sender.id : null, hitPointsFormula, copyOf, count } = input;
    if (hitPointsFormula !== undefined && input.hitPoints !== undefined)
      badField('hitPoints', 'and hitPointsFormula cannot both be given');
    checkCanPlay(context.state, player);
    const original = copyOf === undefined ? undefined : knownCharacter(context, copyOf);
    const hidden = isHidden(input, original, context);
    const all = newcomers(input, hidden, context);
    checkRoomFor(context.state, all.length);
    for (const { slug } of all) checkNotHiddenId(context.state, slug);
    const kind = byPlayer ? 'pc' : chooseKind({ ...input, hidden }, original, context);
    const typed = splitOffLevel(context, input.stats, input.level);
    const copiedRolls = (secret: true | undefined) =>
      Object.fromEntries(byKey(original?.rolls ?? {}).filter(([, roll]) => roll.secret === secret));
    const sheet = {
      xp: input.xp ?? original?.xp ?? 0,
      level: typed.level ?? original?.level ?? 1,
      stats: original ? statsAfter(input.name, original.stats, typed.stats ?? {}) : typed.stats,
      resources: original?.resources,
      rolls: original && copiedRolls(undefined),
      fields: original?.fields,
    };
    // A hidden NPC gets an opaque id unless the GM chose one. Several always do, since `guard-2` would betray a
    // `guard-1`.
    const isOpaque =
      hidden && context.rules.has(namelessNpcs) && (input.id === undefined || count !== undefined);
    const named = formulaStats(context, { level: sheet.level, stats: sheet.stats ?? {} });
    const asked = all.map(({ slug, name }) => {
      const enteredAs = count === undefined ? 'hit-points' : `hit-points-${slug}`;
      const purpose = isOpaque ? 'hit-points' : enteredAs;
      const asking = { purpose, enteredAs, field: 'hitPointsFormula', stats: named };
      const dice = hitPointsFormula && askAmount(hitPointsFormula, context, asking);
      return { slug, name, dice };
    });
    const characters = asked.map(({ slug, name, dice }) => {
      const character = isOpaque ? newOpaqueId(context) : slug;
      const audience = sheetAudience({ id: character, kind });
      const unseen = isOpaque && { alias: slug, plainName: count === undefined ? undefined : input.name };
      if (hidden) context.emit(characterPrepared, { character, name, ...unseen }, GM_ONLY);
      else context.emit(characterCreated, { character, name, kind, player, byPlayer });
      const hitPoints = dice
        ? Math.max(dice.roll({ character, audience, label: 'hit points' }, MAX_HIT_POINTS), 1)
        : (input.hitPoints ?? original?.hitPoints?.max ?? null);
      context.emit(characterNumbered, { character, hitPoints, ...sheet }, audience);
      return character;
    });
    if (!original) return;
    const rolls = copiedRolls(true);
    if (Object.keys(rolls).length > 0) context.emit(secretRollsCopied, { characters, rolls }, GM_ONLY);
    // A blank sealed event keeps the command's input, which may name a hidden NPC, from the players.
    else context.pad(1);
  },
});
