import type { Schemas } from '@ledger/client';
import type { Option } from '../components/index.js';
import { isolate } from '../isolate.js';
import type { Table } from '../ledger/table.js';
import { joined, labelOf } from '../wording.js';

/** A title for each of a character's open Checks and Saves. Several are numbered, since two may be alike in all else. */
export function pendingTitles({ nameOf }: Table, open: readonly Schemas['EthnisPending'][]): Option[] {
  return open.map(({ id, kind, against, skill, description }, index) => {
    const aim = against ? nameOf(against) : kind === 'save' && 'something unseen';
    const words = [
      skill && isolate(skill),
      labelOf(kind),
      open.length > 1 && index + 1,
      aim && `against ${aim}`,
    ];
    return { id, name: joined(words) + (description ? `: ${isolate(description)}` : '') };
  });
}
