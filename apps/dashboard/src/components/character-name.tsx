import { useTable } from '../ledger/index.js';

/** A character's name, beside the coloured token that it has all over the page. */
export function CharacterName({ id, name }: { id: string | null; name?: string | null }) {
  const { character, nameOf, hueOf } = useTable();
  const [initial] = new Intl.Segmenter().segment((character(id)?.name ?? nameOf(id)).replace(/^the /i, ''));
  return (
    <span class="character-name">
      <span
        class={id === null ? 'token nobody' : 'token'}
        style={{ '--hue': hueOf(id ?? '') }}
        aria-hidden="true"
        data-initial={id === null ? '?' : initial?.segment}
      />
      <bdi>{name ?? nameOf(id)}</bdi>
    </span>
  );
}
