import type { Character } from '@ledger/client';
import { SheetPart } from '../characters/sheet-part.js';
import { Ask } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { Badge, Facts } from '../parts/panel.js';
import { labelOf } from '../wording.js';
import { ATTRIBUTES, rankText } from './attributes.js';

export function AionSheet({ of: { id, donnerjack: sheet } }: { of: Character }) {
  const { may, plays, nameOf } = useTable();
  if (!sheet && !may('donnerjack.set-sheet')) return null;
  const given = { character: id };
  const tools = (
    <>
      {sheet && plays(id) && <Ask command="donnerjack.buy-algorithm" given={given} />}
      <Ask command="donnerjack.set-sheet" given={given} />
    </>
  );
  const standing = (one: (typeof ATTRIBUTES)[number]) =>
    [sheet?.attributes?.[one], sheet?.ranks && rankText(sheet.ranks[one])]
      .filter((part) => part !== undefined && part !== null)
      .join(' · ');
  return (
    <SheetPart title="Donnerjack" tools={tools}>
      {sheet && (
        <>
          <Facts
            of={{
              ...Object.fromEntries(ATTRIBUTES.map((one) => [labelOf(one), standing(one)])),
              Hoard: sheet.hoard,
              Seeds: sheet.seeds,
              Patron: sheet.patron && nameOf(sheet.patron),
            }}
          />
          <div class="chips">
            {sheet.personae.map(({ id, name, status }) => (
              <Badge key={id}>
                {name}, {status}
              </Badge>
            ))}
          </div>
          {sheet.algorithms?.map(({ id, name, steps }) => (
            <p key={id}>
              <strong>{name}</strong>{' '}
              <span class="quiet">
                {steps
                  .map(
                    ({ action, attribute, core }) =>
                      `${action} (${core ? 'Core' : labelOf(attribute ?? '')})`,
                  )
                  .join(' → ')}
              </span>
            </p>
          ))}
        </>
      )}
    </SheetPart>
  );
}
