/** What the form for a copy starts from. A copy of Goblin 1 is one more Goblin, which the server numbers. */
export function copyNamed({ id, alias = id, name }: { id: string; alias?: string; name: string }) {
  const [, stem, number = ''] = /^(.+) (\d+)$/.exec(name) ?? [];
  return stem !== undefined && alias.endsWith(`-${number}`) ? { name: stem, count: 1 } : { name };
}
