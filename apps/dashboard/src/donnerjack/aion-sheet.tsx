import type { Character } from '@ledger/client';
import { Badge, DescriptionList, SheetSection } from '../components/index.js';
import { FormButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { isolate, joined, labelOf } from '../wording.js';
import { AionBadges, ATTRIBUTES, AvatarsAndProges, rankText } from './aions.js';

export function AionSheet({ of: { id, donnerjack: sheet } }: { of: Character }) {
  const { may, plays, nameOf } = useTable();
  if (!sheet && !may('donnerjack.set-sheet')) return null;
  const given = { character: id };
  const tools = (
    <>
      {sheet && plays(id) && <FormButton command="donnerjack.buy-algorithm" given={given} />}
      <FormButton command="donnerjack.set-sheet" given={given} />
    </>
  );
  const scoreAndRank = (one: (typeof ATTRIBUTES)[number]) =>
    [sheet?.attributes?.[one], sheet?.ranks && rankText(sheet.ranks[one])]
      .filter((part) => part !== undefined && part !== null)
      .join(' · ');
  return (
    <SheetSection title="Donnerjack" tools={tools}>
      {sheet && (
        <>
          <DescriptionList
            of={{
              ...Object.fromEntries(ATTRIBUTES.map((one) => [labelOf(one), scoreAndRank(one)])),
              Hoard: sheet.hoard,
              Seeds: sheet.seeds,
              Patron: sheet.patron && nameOf(sheet.patron),
            }}
          />
          <div class="chips">
            <AionBadges of={sheet} />
          </div>
          <div class="chips">
            {sheet.personae.map(({ id, name, status }) => (
              <Badge key={id}>
                {isolate(name)}, {status}
              </Badge>
            ))}
          </div>
          <AvatarsAndProges aion={id} />
          {sheet.algorithms?.map(({ id, name, steps }) => (
            <div key={id} class="form">
              <p class="grow">
                <strong>{isolate(name)}</strong>{' '}
                <span class="quiet">
                  {steps
                    .map(
                      ({ action, attribute, core }) =>
                        `${labelOf(action)} (${joined([core && 'Core', attribute && labelOf(attribute)])})`,
                    )
                    .join(' → ')}
                </span>
              </p>
              <FormButton
                command="donnerjack.remove-algorithm"
                given={{ algorithm: id }}
                label={`Remove ${isolate(name)}`}
              >
                Remove
              </FormButton>
            </div>
          ))}
        </>
      )}
    </SheetSection>
  );
}
