import { type FieldType, isRecord } from '@ledger/rulebook';
import { tryParseJson } from '@ledger/witness';

/** Choices by name. The file is the request's body, so they travel as JSON in its query. */
export function choicesByName(
  gives: string,
  example: string,
  isChoice: (choice: unknown) => boolean,
): FieldType {
  return {
    schema: () => ({ type: 'string', contentMediaType: 'application/json', examples: [example] }),
    fromText(typed) {
      const parsed = tryParseJson(typed);
      return parsed === undefined ? typed : parsed;
    },
    validate: (value) =>
      isRecord(value) && Object.values(value).every(isChoice)
        ? undefined
        : `must be JSON that gives ${gives}, as in ${example}`,
  };
}

/** Normalises a name, so that names match whatever their letter case and spacing. */
export const nameKey = (name: string): string =>
  name.normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase();
