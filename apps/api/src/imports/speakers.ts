import {
  activeMember,
  ADMIN,
  badField,
  campaign,
  id,
  type Keyed,
  Refusal,
  type State,
} from '@ledger/rulebook';
import { characterOf, charactersNamed, findHidden, type PastRoll, tableRules } from '@ledger/table';
import { choicesByName, nameKey } from './choices-by-name.js';
import type { Follow } from './log-following.js';

const MEMBER = 'member:';

/** Whom the GM says that each speaker stands for: a character's id, `member:` and a member's id, or null for nobody. */
export type SpeakerChoices = Keyed<string | null>;

const EXAMPLE = '{"Ana R.":"corwin","Ben":"member:ben","Guard":null}';

const isChoice = (choice: unknown) =>
  choice === null ||
  (typeof choice === 'string' && id.validate(choice.replace(/^member:/, '')) === undefined);

export const speakerChoices = choicesByName(
  "each speaker a character's id, a member's, or null",
  EXAMPLE,
  isChoice,
);

export type Roller = Pick<PastRoll, 'character' | 'member'>;

function resolveChoice(state: State, choice: string | null): Roller {
  if (choice === null) return {};
  if (choice.startsWith(MEMBER))
    return { member: activeMember(state, choice.slice(MEMBER.length).toLowerCase()).id };
  const typed = choice.toLowerCase();
  const id = tableRules.aliasesFor(state, ADMIN)?.(typed) ?? typed;
  const hidden = findHidden(state, id);
  if (hidden) badField('speakers', `names ${hidden.label}, who is still hidden. Use character.reveal first`);
  return { character: characterOf(state, id).id };
}

/**
 * A wrong choice is refused before anything is written. In a followed log's changes it was right at the start, and someone has
 * since been revoked, undone or hidden. That speaker then stands for nobody, so that the others' rolls still come in.
 */
function resolveSpeaker(state: State, speaker: string, choice: string | null, follow?: Follow): Roller {
  try {
    return resolveChoice(state, choice);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (follow === 'changes') return {};
    const advice = `Change whom "${speaker}" stands for, in speakers or with --speaker.`;
    throw new Refusal(error.kind, error.code, `${error.message} ${advice}`, error.particulars);
  }
}

/** Says who a speaker is: whom the GM chose, or else the one character, or the one member, who has that name. */
export function matchSpeakers(
  state: State,
  choices: SpeakerChoices = {},
  follow?: Follow,
): (speaker: string | undefined) => Roller {
  const chosen = new Map(
    Object.entries(choices).map(([speaker, choice]) => [
      nameKey(speaker),
      resolveSpeaker(state, speaker, choice, follow),
    ]),
  );
  const members = new Map<string, Roller>();
  for (const { id, name, revoked } of Object.values(campaign.of(state).members))
    if (!revoked) members.set(nameKey(name), members.has(nameKey(name)) ? {} : { member: id });

  const named = (name: string): Roller | undefined => {
    const [character, namesake] = charactersNamed(state, name);
    if (!character) return members.get(name);
    return namesake ? {} : { character: character.id };
  };
  return (speaker) => {
    if (speaker === undefined) return {};
    const name = nameKey(speaker);
    // Roll20 marks a GM's name.
    return chosen.get(name) ?? named(name) ?? named(name.replace(/ \(gm\)$/, '')) ?? {};
  };
}
