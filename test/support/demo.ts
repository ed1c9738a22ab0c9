import type { DemoCampaign } from '../../apps/api/src/demo/demo-campaign.js';
import type { RulesTable } from '@ledger/testing';

/** Seats a demo's players at a table in memory, and plays its script. */
export function playDemo(demo: DemoCampaign, table: RulesTable) {
  for (const player of demo.players) table.send('gm', 'member.add', { ...player, role: 'player' });
  return demo.play({ send: async (by, command, input) => table.send(by, command, input) });
}
