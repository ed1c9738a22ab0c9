import type { Schemas } from '@ledger/client';
import { Badge, Empty, Menu, Panel } from '../components/index.js';
import { FormButton } from '../forms/index.js';
import { readLatestEvents, useRead, useTable } from '../ledger/index.js';
import { isolate, joined, labelOf } from '../wording.js';
import { actorName } from './actors.js';

type Persona = Schemas['DonnerjackPersona'];

const MOST_LOSSES = 200;
const MOST_DESTROYED = 10;
const HOW = { granted: 'granted', bought: 'bought', auction: 'won at auction', transferred: 'handed over' };

export function Personae({ personae }: { personae: readonly Persona[] }) {
  const table = useTable();
  const { api, at, shown } = table;
  const { value: losses = [] } = useRead(
    () => readLatestEvents(api, ['donnerjack.persona-lost'], MOST_LOSSES, at),
    [table.lastChange(/^donnerjack\.persona-lost$/)],
  );
  const { value: destroyed } = useRead(
    () => api.get('/donnerjack/personae', { at, only: 'finished', limit: MOST_DESTROYED }),
    [table.lastChange(/^donnerjack\.persona-destroyed$/)],
  );
  const lossesOf = (id: string) =>
    losses.filter(({ data, seq }) => data.persona === id && seq <= shown).map(({ seq }) => seq);
  const start = Math.min(...personae.map(({ provenance }) => provenance[0]?.seq ?? shown));
  return (
    <Panel
      title="Personae, and who has held them"
      tools={<FormButton command={table.isGm ? 'donnerjack.grant-persona' : 'donnerjack.buy-persona'} />}
    >
      {personae.length === 0 && <Empty>No god wears a Persona yet.</Empty>}
      <ul class="rows">
        {personae.map((persona) => (
          <PersonaRow key={persona.id} persona={persona} start={start} losses={lossesOf(persona.id)} />
        ))}
        {destroyed?.items.map(({ name, provenance }, index) => (
          <li key={index} aria-label={name}>
            <strong>{isolate(name)}</strong>
            <Badge tone="bad">Destroyed</Badge>
            <small class="grow">Last held by {table.nameOf(provenance.at(-1)?.owner)}</small>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function PersonaRow({ persona, losses, start }: { persona: Persona; losses: number[]; start: number }) {
  const table = useTable();
  const tenures = tenuresOf(persona.provenance, losses, table.shown);
  const { id, name, tier, status, avatar, proge, auction, suggestedBidders, url } = persona;
  const given = { persona: id };
  const host = avatar ?? proge;
  const describe = ({ holder }: Tenure) =>
    holder
      ? `${table.nameOf(holder.owner)}: ${HOW[holder.how]}${holder.price === null ? '' : ` for ${holder.price}`}`
      : 'Lost';
  return (
    <li class="persona" aria-label={name}>
      <div>
        <strong>
          {url && /^https?:\/\//i.test(url) ? (
            <a href={url} target="_blank" rel="noreferrer">
              {' '}
              {isolate(name)}
            </a>
          ) : (
            isolate(name)
          )}
        </strong>{' '}
        {status === 'lost' && <Badge tone="warn">{auction ? 'At auction' : 'Lost'}</Badge>}
        <small>
          {joined(
            [
              tier && labelOf(tier),
              status !== 'lost' && (host ? `${status} in ${actorName(table, host)}` : status),
            ],
            ', ',
          )}
        </small>
      </div>
      <div class="tenures" role="img" aria-label={tenures.map(describe).join('; then ')}>
        <span
          class="before-first-holder"
          style={{ flexGrow: Math.max(0, (tenures[0]?.from ?? start) - start) }}
        />
        {tenures.map((tenure) => (
          <span
            key={tenure.from}
            class={tenure.holder ? 'held' : 'lost'}
            title={describe(tenure)}
            style={{ flexGrow: tenure.to - tenure.from, '--hue': table.hueOf(tenure.holder?.owner ?? '') }}
          >
            {tenure.holder ? table.nameOf(tenure.holder.owner) : 'Lost'}
          </span>
        ))}
      </div>
      {table.may('donnerjack.open-auction') && (
        <Menu label={`More for ${isolate(name)}`}>
          <FormButton command="donnerjack.transfer-persona" given={given} />
          <FormButton command="donnerjack.place-persona" given={given}>
            Move, lose or destroy
          </FormButton>
          <FormButton command="donnerjack.amend-persona" given={given} start={{ name, url, tier }} />
        </Menu>
      )}
      {status === 'lost' && !auction && (
        <FormButton
          command="donnerjack.open-auction"
          given={given}
          start={{ bidders: suggestedBidders }}
          primary
        />
      )}
    </li>
  );
}

type Provenance = Persona['provenance'];

interface Tenure {
  /** null while it was lost. */
  readonly holder: Provenance[number] | null;
  readonly from: number;
  readonly to: number;
}

/** Who had a Persona over each stretch of the ledger, up to `now`. `losses` are the positions at which it was lost. */
function tenuresOf(provenance: Provenance, losses: readonly number[], now: number): Tenure[] {
  const changes = [
    ...provenance.map((holder) => ({ holder, from: holder.seq })),
    ...losses.map((from) => ({ holder: null, from })),
  ].sort((one, other) => one.from - other.from);
  return changes.map((change, index) => ({
    ...change,
    to: changes[index + 1]?.from ?? Math.max(now, change.from) + 1,
  }));
}
