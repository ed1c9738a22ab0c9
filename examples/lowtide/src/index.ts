import { definitionsIn, type RefusalsIn, type RuleSet } from 'campaign-ledger/rules';
import * as breath from './breath.js';
import * as cargo from './cargo.js';
import * as hauls from './hauls.js';
import * as search from './search.js';
import * as wrecks from './wrecks.js';

const modules = [wrecks, breath, search, cargo, hauls] as const;

declare module 'campaign-ledger/rules' {
  interface RefusalCodes {
    lowtide: RefusalsIn<typeof modules>;
  }
}

const lowtide: RuleSet = { name: 'lowtide', title: 'Low Tide', definitions: definitionsIn(...modules) };

export default lowtide;
