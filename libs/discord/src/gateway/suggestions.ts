import { shorten, simplify } from '../commands/names.js';
import type { Request, SlashCommand, Suggestion } from '../commands/slash-command.js';

const MAX_SUGGESTIONS = 25;

/** Those that have the typed text in their name. A failure gives none: the command itself will say what is wrong. */
export async function suggest(
  command: SlashCommand,
  request: Request,
  option: string,
): Promise<Suggestion[]> {
  const typed = simplify(request.options[option] ?? '');
  const all = (await command.suggest?.(request, option).catch(() => undefined)) ?? [];
  return all
    .filter(({ name }) => simplify(name).includes(typed))
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name, value }) => ({ name: shorten(name), value: shorten(value) }));
}
