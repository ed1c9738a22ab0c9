import type { CommandInput, Schemas } from '@ledger/client';
import { type Table, useTable } from '../ledger/index.js';
import { isolate, joined, labelOf } from '../wording.js';
import { actorName, personaName } from './actors.js';

export type Declaration = Schemas['DonnerjackTick']['declarations'][number];
type Step = Schemas['DonnerjackStep'];

const stepText = (table: Table, { action, attribute, target, persona }: Step | Declaration) =>
  joined([
    labelOf(action),
    target &&
      `${{ bind: 'into ', unhaque: 'from ', haque: 'on ' }[action as string] ?? ''}${actorName(table, target)}`,
    attribute && `${action === 'defend' ? 'against' : 'with'} ${labelOf(attribute)}`,
    persona && `(the Persona ${personaName(table, persona)})`,
  ]);

export function declarationText(table: Table, declared: Declaration): string {
  const { by, algorithm, proge, createsProge, avatar, place, site } = declared;
  const known = table.character(by.aion)?.donnerjack?.algorithms?.find(({ id }) => id === algorithm);
  return joined([
    algorithm === null
      ? stepText(table, declared)
      : `Run ${isolate(known?.name ?? 'an algorithm that has gone')}`,
    proge && `into ${createsProge ? `a new proge, ${isolate(proge)}` : actorName(table, proge)}`,
    avatar && `as ${isolate(avatar)}`,
    place && `to ${labelOf(place)}${site ? `, ${isolate(site)}` : ''}`,
  ]);
}

export function Steps({ steps = [], first = 1 }: { steps?: readonly Step[]; first?: number }) {
  const table = useTable();
  return steps.length === 0 ? null : (
    <ol class="algorithm-steps" start={first} aria-label="Steps">
      {steps.map((step, index) => (
        <li key={index}>{stepText(table, step)}</li>
      ))}
    </ol>
  );
}

/** All that the GM needs to see to rule on a Core action. */
export function ToRuleOn({ declared }: { declared: Declaration }) {
  const table = useTable();
  const drawnOn = [declared, ...declared.steps].map(({ persona }) => persona);
  const pages = table.donnerjack?.personae.filter(({ id, url }) => url && drawnOn.includes(id)) ?? [];
  return (
    <div class="advice">
      <p>
        <strong>{declarationText(table, declared)}</strong>{' '}
        {declared.intent && <em>“{isolate(declared.intent)}”</em>}
      </p>
      <Steps steps={declared.steps} />
      {pages.map(({ id, name, url }) => (
        <p key={id}>
          {isolate(name)} is the page {isolate(url ?? '')}
        </p>
      ))}
    </div>
  );
}

/** The input that would declare the same again, for a form that changes it. */
export function inputFor(table: Table, declared: Declaration): Partial<CommandInput<'donnerjack.declare'>> {
  const { action, attribute, algorithm, proge, intent, avatar, place, site, steps } = declared;
  const sharedBySteps = (field: 'target' | 'persona') => new Set(steps.flatMap((step) => step[field] ?? []));
  const [targets, personae] = [sharedBySteps('target'), sharedBySteps('persona')];
  const needsRows =
    targets.size > 1 || personae.size > 1 || steps.some((step) => step.action === 'haque' && step.target);
  const [target = declared.target] = needsRows ? [] : targets;
  const [persona = declared.persona] = needsRows ? [] : personae;
  const own = declared.createsProge ? undefined : table.donnerjack?.proges.find(({ id }) => id === proge);
  return {
    action,
    avatar,
    place,
    site,
    attribute: attribute ?? undefined,
    algorithm: algorithm ?? undefined,
    target: target ?? undefined,
    persona: persona ?? undefined,
    proge: own?.label ?? proge ?? undefined,
    intent: intent ?? undefined,
    steps: needsRows
      ? steps.map((step) => ({ target: step.target ?? undefined, persona: step.persona ?? undefined }))
      : undefined,
  };
}
