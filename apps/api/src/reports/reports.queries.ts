import { characterId, type FieldType, flag, line, oneOf, OptionalField, seq } from '@ledger/rulebook';
import { FormatQuery, LimitedQuery, NumberedQuery, Order, TextCursor } from '../http/queries.js';

/** Which accounts there are depends on the games that the server referees, so `findAccount` checks the name. */
const accountName: FieldType = {
  ...line(250),
  schema: () => ({ type: 'string', examples: ['hit-points', 'xp', 'resource:gold'] }),
};

const AccountField = OptionalField(
  accountName,
  "Which number: `hit-points`, the default, `xp`, `resource:NAME`, or a game's own, such as `ethnis.plot`",
);

const rollSource = oneOf(['server', 'table', 'followed', 'imported']);

export class StatementQuery extends NumberedQuery {
  @AccountField of?: string;
}

export class DiceStatsQuery extends FormatQuery {
  @OptionalField(seq(), 'Only this session') session?: number;
  @OptionalField(characterId, "Only this character's rolls") character?: string;
  @OptionalField(
    rollSource,
    "Only the server's dice, real ones, or those of a followed Foundry world; or the imported rolls, which are left out otherwise",
  )
  source?: string;
  @OptionalField(flag, 'Count undone rolls too') undone?: boolean;
}

export class LuckQuery extends FormatQuery {
  @OptionalField(rollSource, "Only the server's dice, real ones, or followed or imported rolls")
  source?: string;
}

export class SeriesQuery extends LimitedQuery {
  @AccountField of?: string;

  @OptionalField(
    oneOf(['entry', 'session']),
    'A point after each change, the default, or at the end of each session',
  )
  per?: 'entry' | 'session';

  @OptionalField(characterId, 'Only this character') character?: string;
  @TextCursor() after?: string;
  @Order() order?: 'asc' | 'desc';
}
