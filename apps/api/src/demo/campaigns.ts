import type { DemoCampaign } from './demo-campaign.js';
import { donnerjackDemo } from './donnerjack.js';
import { ethnisDemo } from './ethnis.js';

export const demoCampaigns: readonly DemoCampaign[] = [ethnisDemo, donnerjackDemo];
