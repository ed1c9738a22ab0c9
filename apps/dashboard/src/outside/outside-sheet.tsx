import type { Character, DescribedRuleSet } from '@ledger/client';
import { Statement } from '../characters/statement.js';
import { SheetSection } from '../components/index.js';
import { asInput } from '../forms/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { isolate, wordsOf } from '../wording.js';
import { ItemButtons } from './command-buttons.js';
import { Shown } from './shapes.js';
import { versionOf } from './use-view.js';
import { Value } from './value.js';

interface Props {
  game: DescribedRuleSet;
  of: Character;
}

/** A character's sheet in an outside game, if it has one that the viewer is shown. */
export function sheetOf({ game, of }: Props): Shown | undefined {
  const value: unknown = new Map(Object.entries(of)).get(game.name);
  return game.sheet && value !== undefined ? new Shown(value, game.sheet) : undefined;
}

/** The game's commands that take a character, for one whom the viewer plays. */
export function CharacterButtons({ game, of: { id, name } }: Props) {
  const { commands, plays } = useTable();
  if (!plays(id)) return null;
  const own = commands.filter(({ ruleset }) => ruleset === game.name);
  return (
    <ItemButtons commands={own} collection="characters" id={id} name={`${isolate(name)} in ${game.title}`} />
  );
}

/** An outside game's part of a character's sheet, with the history of each of its accounts. */
export function OutsideSheet({ game, of }: Props) {
  const sheet = sheetOf({ game, of });
  const accounts = useAccounts(game, of.id, sheet);
  if (!sheet && accounts.length === 0) return null;
  return (
    <SheetSection title={game.title} tools={<CharacterButtons game={game} of={of} />}>
      <div class="stack">
        {sheet && <Value of={sheet} />}
        {accounts.length > 0 && (
          <div class="pair">
            {accounts.map((account) => (
              <Statement key={account.of} {...account} character={of.id} />
            ))}
          </div>
        )}
      </div>
    </SheetSection>
  );
}

/**
 * The accounts that have changed for a character, as far as the viewer may know. No route lists the keys of a family, so
 * they are those of the sheet's field of that name.
 */
function useAccounts(game: DescribedRuleSet, character: string, sheet: Shown | undefined) {
  const table = useTable();
  const version = useDebounced(versionOf(table));
  const all = game.accounts.flatMap(({ name, family }) => {
    const short = name.slice(game.name.length + 1);
    const field = sheet?.fields.find((one) => one.name === short);
    const title = field?.shown.shape.title ?? wordsOf(short);
    if (!family) return { of: name, title };
    return Object.keys(asInput(field?.shown.value)).map((key) => ({
      of: `${name}:${key}`,
      title: `${title}: ${isolate(key)}`,
    }));
  });
  const readLatest = async (account: (typeof all)[number]) => {
    const query = { of: account.of, at: table.at, order: 'desc', limit: 1 } as const;
    const { items } = await table.api.get(`/characters/${character}/statement`, query);
    return items.slice(0, 1).map(({ seq, balance }) => ({
      ...account,
      now: balance,
      version: [seq, table.revision, table.at].join(),
    }));
  };
  const { value } = useRead(
    // A closed sheet is refused, and then has nothing to show.
    async () => ({ character, lists: await Promise.all(all.map((one) => readLatest(one).catch(() => []))) }),
    [character, version, all.map(({ of }) => of).join()],
  );
  return value?.character === character ? value.lists.flat() : [];
}
