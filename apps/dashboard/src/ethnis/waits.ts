import type { Schemas } from '@ledger/client';
import type { Table } from '../ledger/table.js';

type Trial = Schemas['EthnisTrial'];

export const trialOf = ({ ethnis }: Table, character: string): Trial | undefined =>
  ethnis?.trials.find(({ order }) => order.includes(character));

/** Antes, turns and Saves; and for the Narrator, Targets and the Upkeep. */
export function trialWaits({ answersFor, isGm }: Table, { yetToAnte, turn, pending, phase }: Trial): number {
  const saving = pending.filter(({ awaits }) => awaits === 'card').map(({ character }) => character);
  const rulings = pending.filter(({ awaits }) => awaits === 'target').length + Number(phase === 'narrator');
  return [...yetToAnte, turn, ...saving].filter(answersFor).length + (isGm ? rulings : 0);
}

export const ethnisWaits = (table: Table): number =>
  table.ethnis?.trials.reduce((sum, trial) => sum + trialWaits(table, trial), 0) ?? 0;
