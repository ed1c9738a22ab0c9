import { Copies } from './copies.js';
import { DiceStats } from './dice-stats.js';
import { Sessions } from './sessions.js';

export const ChronicleTab = () => (
  <>
    <Sessions />
    <DiceStats />
    <Copies />
  </>
);
