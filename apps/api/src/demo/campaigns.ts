import type { DemoCampaign } from './demo-campaign.js';
import { donnerjackDemo } from './donnerjack.js';
import { ethnisDemo } from './ethnis.js';
import { trumpDemo } from './trump.js';

export const demoCampaigns: readonly DemoCampaign[] = [trumpDemo, ethnisDemo, donnerjackDemo];
