import type { EventOf } from '@ledger/client';
import { signed } from '../wording.js';

const MOST_DICE_DRAWN = 24;

const OUTLINES: Readonly<Record<string, string>> = {
  4: '20,3 39,36 1,36',
  8: '20,1 39,20 20,39 1,20',
  10: '20,1 38,17 38,25 20,39 2,25 2,17',
  12: '20,1 39,15 32,38 8,38 1,15',
  20: '20,1 37,10 37,30 20,39 3,30 3,10',
};
const SQUARE = '4,4 36,4 36,36 4,36';

function markFace(face: number, sides: number | 'F'): string {
  if (face === sides) return 'highest';
  return face === 1 && sides === 20 ? 'lowest' : '';
}

export function Roll({ roll }: { roll: EventOf<'dice.rolled' | 'roll.followed'>['data'] }) {
  const { faces, dice, total } = roll;
  const modifiers = 'modifiers' in roll ? roll.modifiers : [];
  return (
    <div class="roll">
      {dice.slice(0, MOST_DICE_DRAWN).map(({ sides, kept }, index) => {
        const face = faces[index] ?? 0;
        const label = `d${sides}: ${face}${kept ? '' : ', dropped'}`;
        return (
          <svg
            key={index}
            class={`die ${kept ? markFace(face, sides) : 'dropped'}`}
            viewBox="0 0 40 40"
            role="img"
            aria-label={label}
          >
            <title>{label}</title>
            <polygon points={OUTLINES[sides] ?? SQUARE} />
            <text x="20" y={sides === 4 ? 26 : 21} font-size={Math.min(17, 46 / String(face).length)}>
              {sides === 'F' ? ['−', '0', '+'][face + 1] : face}
            </text>
          </svg>
        );
      })}
      {dice.length > MOST_DICE_DRAWN && <small>and {dice.length - MOST_DICE_DRAWN} more</small>}
      {modifiers.map(({ reason, value }, index) => (
        <span key={index} class="modifier" title={reason}>
          {signed(value)}
        </span>
      ))}
      <strong class="total">{total}</strong>
    </div>
  );
}
