import {
  type Audience,
  CharacterId,
  type CommandContext,
  GM_ONLY,
  gmAndPlayersOf,
  Id,
  listed,
  z,
} from '@ledger/rules';
import { senderSees } from '../secrecy.js';
import type { Image } from './images.js';
import { cardName, cards } from './state.js';

export const trapAudience = (setter: string | null): Audience =>
  setter === null ? GM_ONLY : gmAndPlayersOf(setter);

export const trapSprung = cards.event({
  type: 'trump.trap-sprung',
  summary: 'Using a Trump sets off its traps, which are then spent. It does not say who laid them',
  shape: z.strictObject({
    character: CharacterId,
    traps: z.array(z.strictObject({ card: Id, effect: z.string() })),
  }),
  text: ({ character, traps }, names) =>
    `${names.character(character)} springs a trap: ${listed(traps.map(({ effect }) => effect))}`,
  evolve: (state, { traps }) =>
    traps.reduce((all, { card }) => all.change(card, () => ({ traps: [] })), state),
});

export function quoteTraps(context: CommandContext, images: readonly Image[]): void {
  for (const image of images)
    for (const { setter, effect } of image.card?.traps ?? [])
      if (senderSees(context, trapAudience(setter)))
        context.quote(
          'warning',
          () => `this springs the trap on ${cardName(context.state, image)}: ${effect}`,
        );
}

/** Always emits one sealed event, so nobody can tell if there was a trap. A Trump used from memory springs none. */
export function springTraps(context: CommandContext, character: string, images: readonly Image[]): void {
  const traps = images.flatMap(
    ({ id, card }) => card?.traps.map(({ effect }) => ({ card: id, effect })) ?? [],
  );
  const audience = gmAndPlayersOf(character);
  if (traps.length > 0) context.emit(trapSprung, { character, traps }, audience);
  else context.pad(1, audience);
}
