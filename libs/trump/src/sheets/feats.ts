export const FEAT_IDS = [
  'basic-tricks',
  'advanced-tricks',
  'expert-tricks',
  'sensing',
  'basic-artist',
  'memory',
  'advanced-artist',
] as const;
export type Feat = (typeof FEAT_IDS)[number];

interface FeatRule {
  readonly name: string;
  readonly prerequisites: readonly Feat[];
  readonly allows: readonly string[];
  readonly repeatable?: true;
}

export const FEATS: Readonly<Record<Feat, FeatRule>> = {
  'basic-tricks': {
    name: 'Basic Trump Tricks',
    prerequisites: [],
    allows: ['forcing contact', 'gates', 'repairing sketches', 'quiet contact'],
  },
  'advanced-tricks': {
    name: 'Advanced Trump Tricks',
    prerequisites: ['basic-tricks'],
    allows: ['disguise', 'jamming', 'domination'],
  },
  'expert-tricks': {
    name: 'Expert Trump Tricks',
    prerequisites: ['advanced-tricks'],
    allows: ['latent contact', 'eavesdropping'],
  },
  sensing: { name: 'Trump Sensing', prerequisites: ['basic-tricks'], allows: ['identifying', 'scanning'] },
  'basic-artist': {
    name: 'Basic Trump Artist',
    prerequisites: ['advanced-tricks', 'sensing'],
    allows: ['Trumps', 'sketches'],
  },
  memory: { name: 'Trump Memory', prerequisites: ['basic-artist'], allows: ['memorising'], repeatable: true },
  'advanced-artist': {
    name: 'Advanced Trump Artist',
    prerequisites: ['expert-tricks', 'memory'],
    allows: ['Trumps of the unpowered', 'Trumps for the unpowered'],
  },
};
