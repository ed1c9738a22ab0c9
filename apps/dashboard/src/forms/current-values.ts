import type { Table } from '../ledger/index.js';
import { asText, type Input } from './schema.js';

/** For a command that edits something, such as a sheet, the values that it has now. The form starts from them. */
export function currentValues(table: Table, command: string, values: Input): Input {
  const character = table.character(asText(values.character));
  const storedName = () => table.store.state.characters.find(({ id }) => id === character?.id)?.name;
  switch (command) {
    case 'campaign.configure':
      return { ...table.campaign, id: undefined };
    case 'character.amend': {
      const { kind, xp, level, hitPoints } = character ?? {};
      const { max, current, temporary } = hitPoints ?? {};
      const points = { hitPoints: max, currentHitPoints: current, temporaryHitPoints: temporary };
      return { name: storedName(), kind, xp, level, ...points };
    }
    case 'character.fill-in':
      return { name: storedName(), level: character?.level, hitPoints: character?.hitPoints?.max };
    case 'character.describe':
      return { fields: character?.fields };
    case 'character.set-stats':
      return { stats: character?.stats };
    case 'character.set-resource': {
      const resource = Object.values(character?.resources ?? {}).find(({ name }) => name === values.resource);
      return resource ? { amount: resource.current, max: resource.max, refills: resource.refills } : {};
    }
    case 'trump.set-sheet':
      return { ...character?.trump };
    case 'donnerjack.set-sheet':
      return { ...character?.donnerjack };
    case 'ethnis.set-sheet':
      return { ...character?.ethnis };
    case 'ethnis.amend-trial': {
      const { name, round, battlefield } = table.ethnis?.trials.find(({ id }) => id === values.trial) ?? {};
      return { name, round, battlefield };
    }
    default:
      return {};
  }
}
