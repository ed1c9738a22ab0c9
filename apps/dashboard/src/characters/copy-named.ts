/** The values that the form for a copy starts from. "Goblin 1" is copied as "Goblin", which the server numbers. */
export function copyNamed({ id, alias = id, name }: { id: string; alias?: string; name: string }) {
  const [, stem, number = ''] = /^(.+) (\d+)$/.exec(name) ?? [];
  return stem !== undefined && alias.endsWith(`-${number}`) ? { name: stem, count: 1 } : { name };
}
