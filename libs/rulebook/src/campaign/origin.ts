import { z } from 'zod';
import type { State } from '../definitions/event.js';
import { slice } from '../definitions/slice.js';
import { type Data, Id } from '../shapes.js';
import { campaignForked, campaignImported } from './events.js';

export const CampaignOrigin = z.strictObject({
  kind: z.enum(['created', 'forked', 'imported']),
  from: Id.nullable().describe('The campaign that was forked or exported, which may be gone'),
});
export type CampaignOrigin = Data<typeof CampaignOrigin>;

const origin = slice<CampaignOrigin>('origin', { kind: 'created', from: null });

export const originOf = (state: State): CampaignOrigin => origin.of(state);

export const originOnForking = origin.on(campaignForked, (_, { from }) => ({ kind: 'forked', from }));
export const originOnImporting = origin.on(campaignImported, (_, { from }) => ({ kind: 'imported', from }));
