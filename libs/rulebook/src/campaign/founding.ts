import { Audience, EVERYONE } from '../audience.js';
import { command, type Sender, theGm } from '../definitions/command.js';
import { CommandInput } from '../input/command-input.js';
import { listOf, nested } from '../input/compound-kinds.js';
import { type InputClass, type Kind, Needs, Takes } from '../input/field.js';
import { id, name, oneOf, seq } from '../input/kinds.js';
import type { Keyed } from '../keyed.js';
import { badField, refuse } from '../refusal.js';
import {
  campaignConfigured,
  campaignCreated,
  campaignForked,
  campaignImported,
  memberAdded,
} from './events.js';
import { campaign } from './state.js';

/** The member that a new campaign's key belongs to. */
export const FIRST_GM = 'gm';

const theAdmin: Sender<unknown> = { role: 'admin' };

/** The commands whose input depends on which rule sets there are. */
export function campaignCommands(games: readonly string[], settingsInput: InputClass) {
  const rulesets = listOf(oneOf(games), { max: games.length, unique: true });

  class CreateInput {
    @Takes(id, 'Derived from the name if left out') id?: string;
    @Needs(name, "The campaign's name") name!: string;
    @Takes(rulesets, 'The games it plays; all by default') rulesets?: readonly string[];
    @Takes(nested(settingsInput), 'House rules') settings?: Keyed<unknown>;
  }

  class ConfigureInput extends CommandInput {
    @Takes(name, 'A new name') name?: string;
    @Takes(rulesets, 'The games it plays from now on') rulesets?: readonly string[];
    @Takes(nested(settingsInput), 'The house rules to change; the others stay') settings?: Keyed<unknown>;
  }

  const create = command({
    name: 'campaign.create',
    summary: 'Open a ledger',
    input: CreateInput,
    sender: theAdmin,
    permanent: true,
    internal: true,
    decide({ id, name, rulesets = games, settings = {} }, play) {
      if (play.seq !== 1) refuse('already-created', 'A campaign is created once.');
      play.emit(campaignCreated, { id: id ?? badField('id', 'is required'), name, rulesets, settings });
      play.emit(memberAdded, { member: FIRST_GM, name: 'GM', role: 'gm' });
    },
  });

  const configure = command({
    name: 'campaign.configure',
    summary: 'Rename the campaign or change its house rules, from now on',
    input: ConfigureInput,
    sender: theGm,
    decide({ name, rulesets, settings }, play) {
      const changes = settings && Object.keys(settings).length > 0 ? settings : undefined;
      if (!(name ?? rulesets ?? changes)) badField('settings', 'or a name or rulesets must be given');
      play.emit(campaignConfigured, { name, rulesets, settings: changes });
    },
  });

  return { create, configure };
}

const audience: Kind = {
  schema: () => ({}),
  fault: (value) => (Audience.safeParse(value).success ? undefined : 'must be an audience'),
};

const MORE_THAN_AN_ENTRY_HOLDS = 1_000_000;

class DisclosureInput {
  @Needs(listOf(seq(), { min: 1, max: MORE_THAN_AN_ENTRY_HOLDS }), 'The events') events!: readonly number[];
  @Takes(audience, 'Who was shown them') to?: Audience;
}

class ForkInput {
  @Needs(id, "The fork's id") id!: string;
  @Needs(name, "The fork's name") name!: string;
  @Takes(
    listOf(nested(DisclosureInput), { max: MORE_THAN_AN_ENTRY_HOLDS }),
    'Copied secrets that the table has since been shown',
  )
  disclosed?: readonly DisclosureInput[];
}

export const forkCampaign = command({
  name: 'campaign.fork',
  summary: 'Close a copied history and start a new campaign on it',
  input: ForkInput,
  sender: theGm,
  permanent: true,
  internal: true,
  decide({ id, name, disclosed = [] }, play) {
    play.emit(campaignForked, { id, name, from: campaign.of(play.world).id });
    for (const { events, to = EVERYONE } of disclosed) play.disclose(events, to);
  },
});

class ImportInput {
  @Needs(id, "The campaign's id here") id!: string;
}

export const importCampaign = command({
  name: 'campaign.import',
  summary: 'Close an imported history and carry on from it',
  input: ImportInput,
  sender: theAdmin,
  permanent: true,
  internal: true,
  decide({ id }, play) {
    play.emit(campaignImported, { id, from: campaign.of(play.world).id });
  },
});
