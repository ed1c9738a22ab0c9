export { serveCampaign } from './server.js';
