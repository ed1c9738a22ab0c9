export { type BotOptions, runBot } from './bot.js';
