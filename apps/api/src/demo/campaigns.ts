import type { DemoCampaign } from './demo-campaign.js';

export const demoCampaigns: readonly DemoCampaign[] = [];
