import type { DemoCampaign } from './demo-campaign.js';
import { ethnisDemo } from './ethnis.js';

export const demoCampaigns: readonly DemoCampaign[] = [ethnisDemo];
