import type { Character } from '@ledger/client';
import { Badge, DescriptionList, Menu, SheetSection } from '../components/index.js';
import { FormButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { isolate, signed } from '../wording.js';
import { triggerText } from './playing-card.js';

export function EthnisSheet({ of: { id, kind, ethnis: sheet } }: { of: Character }) {
  const { may, plays } = useTable();
  if (!sheet && !may('ethnis.set-sheet')) return null;
  const given = { character: id };
  const tools = (
    <>
      {sheet && kind === 'pc' && (
        <>
          <FormButton command="ethnis.award-plot" given={given} />
          <FormButton command="ethnis.buy-ability" given={given} />
        </>
      )}
      <FormButton
        command="ethnis.set-sheet"
        given={given}
        upFront={kind === 'pc' ? ['rfx', 'skills', 'plot'] : ['rfx', 'boss', 'statblock', 'behaviors']}
      />
    </>
  );
  return (
    <SheetSection title="Ethnis" tools={tools}>
      {sheet && (
        <>
          <DescriptionList of={{ RFX: sheet.rfx, Plot: sheet.plot }} />
          <div class="chips">
            {sheet.boss && <Badge tone="bad">Boss</Badge>}
            {Object.entries(sheet.skills).map(([skill, mod]) => (
              <Badge key={skill}>
                {isolate(skill)} {signed(mod)}
              </Badge>
            ))}
          </div>
          {sheet.statblock && <p class="remark">{sheet.statblock}</p>}
          <ul class="rows">
            {sheet.behaviors.map((behavior, index) => (
              <li key={index}>{behavior}</li>
            ))}
            {sheet.abilities.map(({ id: ability, name, effect, royal, ownTurn, level }) => (
              <li key={ability} aria-label={name}>
                <span class="grow">
                  <strong>
                    {isolate(name)} {level > 1 && level}
                  </strong>{' '}
                  {isolate(effect)}
                </span>
                <Badge>
                  {triggerText(royal)}
                  {ownTurn && ', on their own turn'}
                </Badge>
                {plays(id) && (
                  <FormButton command="ethnis.use-ability" given={{ ...given, ability }}>
                    Use
                  </FormButton>
                )}
                <FormButton
                  command="ethnis.upgrade-ability"
                  given={{ ...given, ability }}
                  start={{ effect }}
                  upFront={['effect']}
                >
                  Upgrade
                </FormButton>
                {may('ethnis.amend-ability') && (
                  <Menu label={`More for ${isolate(name)}`}>
                    <FormButton
                      command="ethnis.amend-ability"
                      given={{ ...given, ability }}
                      start={{ name, effect, ownTurn, level }}
                    />
                    <FormButton command="ethnis.remove-ability" given={{ ...given, ability }} />
                  </Menu>
                )}
              </li>
            ))}
          </ul>
        </>
      )}
    </SheetSection>
  );
}
