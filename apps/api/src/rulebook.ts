import { donnerjack } from '@ledger/donnerjack';
import { ethnis } from '@ledger/ethnis';
import { Rulebook } from '@ledger/rulebook';
import { tableRules } from '@ledger/table';
import { trump } from '@ledger/trump';

/** The games that come with the server. */
export const rulebook = new Rulebook(tableRules, [trump, donnerjack, ethnis]);
