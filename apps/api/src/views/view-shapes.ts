import type { Reader } from '@ledger/ledger';
import type { Collection, Rulebook, View, WithGame } from '@ledger/rulebook';
import { CharacterView } from '@ledger/table';
import type { z } from 'zod';
import type { ListShape } from '../lists/answer-list.js';

/** Whether the campaign plays a view's game, or did at the position shown. */
export const isPlayed = (view: WithGame<object>, reader: Reader): boolean =>
  [reader, reader.viewerFilter.head].some(({ state }) => reader.rulebook.isEnabled(view, state));

/** A character, with each game's sheet under the game's name. */
export const withSheets = (sheets: Rulebook['sheets']): z.ZodType =>
  CharacterView.extend(
    Object.fromEntries(sheets.map(({ game, shape }) => [game?.name ?? '', shape.optional()])),
  );

/** What a view's rows are like in one campaign, whose characters have no sheets of the games that it does not play. */
export function listShapeOf(path: string, { shape }: View | Collection, reader: Reader): ListShape {
  const { sheets } = reader.rulebook;
  return {
    name: path,
    get item() {
      return shape === CharacterView ? withSheets(sheets.filter((sheet) => isPlayed(sheet, reader))) : shape;
    },
  };
}
