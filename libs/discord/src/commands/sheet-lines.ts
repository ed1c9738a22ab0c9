import type { Character } from '@ledger/client';

export const savedRollNames = ({ rolls = {} }: Character): string[] =>
  Object.values(rolls).map(({ name }) => name);

export function describeHitPoints({ label, hitPoints }: Character): string {
  if (hitPoints === undefined)
    return `${label}'s sheet is closed to the table, so I cannot read its numbers.`;
  if (hitPoints === null) return `${label} has no hit points on their sheet.`;
  const { current, max, temporary } = hitPoints;
  return `${label} has ${current} of ${max} hit points${temporary > 0 ? `, and ${temporary} temporary` : ''}`;
}

export function describeSheet(character: Character): string[] {
  const { label, level, xp, conditions, stats = {}, resources = {} } = character;
  const lists = {
    Conditions: conditions,
    Stats: Object.entries(stats).map(([stat, value]) => `${stat} ${value}`),
    Resources: Object.values(resources).map(
      ({ name, current, max }) => `${name} ${current}${max === null ? '' : ` of ${max}`}`,
    ),
    'Saved rolls': savedRollNames(character),
  };
  return [
    ...(level === undefined ? [] : [`${label}, level ${level}, ${xp ?? 0} XP`]),
    ...(character.hitPoints === null ? [] : [describeHitPoints(character)]),
    ...Object.entries(lists).flatMap(([title, items]) =>
      items.length > 0 ? `${title}: ${items.join(', ')}` : [],
    ),
  ];
}
