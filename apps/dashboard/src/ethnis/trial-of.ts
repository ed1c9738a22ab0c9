import type { Schemas } from '@ledger/client';
import type { Table } from '../ledger/table.js';

export const trialOf = ({ ethnis }: Table, character: string): Schemas['EthnisTrial'] | undefined =>
  ethnis?.trials.find(({ order }) => order.includes(character));
