import { Party } from '../characters/hit-points.js';
import { Fight } from '../fight/fight.js';
import { useTable } from '../ledger/index.js';
import { Barriers } from './barriers.js';
import { Cards } from './cards.js';
import { Contacts, Gates } from './contacts.js';
import { Contests, PastContests } from './contests.js';
import { Encounter } from './encounter.js';

export function TrumpTab() {
  const { trump } = useTable();
  if (!trump) return null;
  return (
    <>
      <Party />
      <Fight />
      <Contests open={trump.contests} />
      <Contacts contacts={trump.contacts} />
      <Gates />
      <Cards />
      <div class="pair">
        <Encounter encounter={trump.encounter} />
        <Barriers barriers={trump.barriers} />
      </div>
      <PastContests />
    </>
  );
}
