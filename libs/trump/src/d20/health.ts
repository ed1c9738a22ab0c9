import type { Character } from '@ledger/table';

export const HEALTH = ['able', 'disabled', 'dying', 'dead'] as const;
type Health = (typeof HEALTH)[number];

const DEAD_AT = -10;

export function healthOf({ hitPoints }: Character): Health {
  if (hitPoints === null || hitPoints.current > 0) return 'able';
  if (hitPoints.current === 0) return 'disabled';
  return hitPoints.current > DEAD_AT ? 'dying' : 'dead';
}

export const isConscious = (character: Character): boolean =>
  healthOf(character) === 'able' || healthOf(character) === 'disabled';
