import { type FieldType, flag, line, oneOf, OptionalField } from '@ledger/rulebook';
import { type Kind, type KindChoices, kindChoices } from './casting.js';
import type { Follow } from './log-following.js';
import { type SpeakerChoices, speakerChoices } from './speakers.js';

class DryRunQuery {
  @OptionalField(flag, 'Answer 200 with what would be made, and write nothing') dryRun?: boolean;
}

export class LogImportQuery extends DryRunQuery {
  @OptionalField(
    speakerChoices,
    "Whom speakers stand for: a character's id, `member:` and a member's id, or null for nobody. One who is left " +
      'out is the character or the member of that name, if there is exactly one',
  )
  speakers?: SpeakerChoices;
  @OptionalField(
    oneOf(['start', 'changes']),
    'For a log that is still being written: `start` with all of it, and then `changes` with its new and edited ' +
      'messages. New rolls join the running session, and are not brought in again once they are undone',
  )
  follow?: Follow;
}

const encodingName: FieldType = {
  ...line(40),
  validate(value) {
    try {
      new TextDecoder(String(value));
      return undefined;
    } catch {
      return 'must be the name of an encoding, such as windows-1250 or shift_jis';
    }
  },
};

export class PartyImportQuery extends DryRunQuery {
  @OptionalField(oneOf(['pc', 'npc']), 'Take only the player characters, or only the NPCs') only?: string;
  @OptionalField(
    oneOf(['pc', 'npc']),
    'The kind of those whose kind the file does not settle. By default they are hidden NPCs, so that nothing is published',
  )
  guessed?: Kind;
  @OptionalField(kindChoices, 'The kind of each character named, whatever the file says') kinds?: KindChoices;
  @OptionalField(
    encodingName,
    "A text file's code page, such as `windows-1252`, if it is not UTF-8 and has no byte order mark",
  )
  encoding?: string;
}
