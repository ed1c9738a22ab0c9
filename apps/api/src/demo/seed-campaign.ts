import { hashKey, type Ledger, memberWithKey, newKey } from '@ledger/ledger';
import { addMember, FIRST_GM, readInput, unknown } from '@ledger/rulebook';
import type { DemoCampaign } from './demo-campaign.js';

/** Keys by their members' names. */
export type Keys = Record<string, string>;

const OBSERVER = { id: 'overlay', name: 'Stream overlay', role: 'observer' };

/** Creates an example campaign and plays its script. If its id is taken, it gets one from its name. */
export async function seedCampaign(ledger: Ledger, demo: DemoCampaign): Promise<Keys> {
  const { name, rulesets, settings } = demo;
  const id = (await ledger.find(demo.id)) ? undefined : demo.id;
  const created = await ledger.factory.create({ id, name, rulesets, settings });
  const campaign = (await ledger.find(created.id)) ?? unknown('campaign', created.id);
  const keys = new Map([[FIRST_GM, created.key]]);
  const credentialOf = (member: string) => memberWithKey(hashKey(keys.get(member) ?? ''));

  const members = [...demo.players.map((player) => ({ ...player, role: 'player' })), OBSERVER];
  for (const member of members) {
    const key = newKey(created.id);
    keys.set(member.id, key);
    const input = readInput(addMember.input, member);
    const credential = credentialOf(FIRST_GM);
    await campaign.submit({ command: addMember, input, credential, key: { hash: hashKey(key) } });
  }
  await demo.play({
    async send(by, commandName, body) {
      const command = ledger.rulebook.commands.get(commandName) ?? unknown('command', commandName);
      const input = readInput(command.input, body);
      return (await campaign.submit({ command, input, credential: credentialOf(by) })).entry.events;
    },
  });
  return {
    GM: created.key,
    ...Object.fromEntries(members.map(({ id, name }) => [name, keys.get(id) ?? ''])),
  };
}
