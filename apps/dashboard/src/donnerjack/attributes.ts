export const ATTRIBUTES = ['anima', 'genius', 'proge', 'will'] as const;

const SUFFIXES: Readonly<Record<string, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });

export const rankText = (rank: number): string => `${rank}${SUFFIXES[ordinals.select(rank)] ?? 'th'}`;
