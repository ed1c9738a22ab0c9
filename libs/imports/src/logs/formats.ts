export const LOG_FORMATS = ['roll20-msgdata', 'roll20-rendered', 'foundry-lines', 'foundry-array'] as const;
