import type { Character } from '@ledger/client';
import { DescriptionList, SheetSection } from '../components/index.js';
import { FormButton } from '../forms/index.js';
import { ItemList, useItems } from '../items/item-list.js';
import { useTable } from '../ledger/index.js';

/** What a character has, as far as the viewer knows. It is shown on a closed sheet too. */
export function Items({ of }: { of: Character }) {
  const { plays, may, isGm } = useTable();
  const read = useItems({ holder: of.id });
  const mayAdd = plays(of.id) && may('item.create') && !of.retired;
  if (!mayAdd && !read.value?.length && read.error === undefined) return null;
  const add = (
    <FormButton
      command="item.create"
      title={isGm ? 'New item' : 'Note down gear'}
      given={{ holder: of.id }}
    />
  );
  return (
    <SheetSection title="Items" tools={mayAdd && add}>
      <ItemList read={read} empty="Nothing yet." />
    </SheetSection>
  );
}

export function Description({ of }: { of: Character }) {
  const { plays, may } = useTable();
  const mayEdit = plays(of.id) && may('character.describe') && !of.retired;
  const fields = Object.entries(of.fields ?? {}).map(
    ([field, text]) => [field, <bdi key={field}>{text}</bdi>] as const,
  );
  if (!mayEdit && fields.length === 0) return null;
  return (
    <SheetSection
      title="Description"
      tools={mayEdit && <FormButton command="character.describe" given={{ character: of.id }} />}
    >
      <div class="text-fields">
        <DescriptionList of={Object.fromEntries(fields)} />
      </div>
    </SheetSection>
  );
}
