import { z } from 'zod';
import { Audience, EVERYONE } from '../audience.js';
import { command, type Sender, theGm } from '../definitions/command.js';
import { CommandInput } from '../input/command-input.js';
import { listOf, nested } from '../input/compound-types.js';
import { type InputClass, type FieldType, RequiredField, OptionalField } from '../input/field.js';
import { flag, id, name, oneOf, seq } from '../input/field-types.js';
import type { Keyed } from '../keyed.js';
import { badField, refuse } from '../refusal.js';
import {
  campaignConfigured,
  campaignCreated,
  campaignForked,
  campaignImported,
  memberAdded,
} from './events.js';
import { adopt, versionsField } from './game-versions.js';
import { checkKeptFormulas, settingsField } from './settings.js';
import { campaign } from './state.js';
import { campaignUnsealed } from './unsealing.js';

/** The member that a new campaign's key belongs to. */
export const FIRST_GM = 'gm';

/** The one command that can take up another game. */
export const CONFIGURE = 'campaign.configure';

const theAdmin: Sender<unknown> = { role: 'admin' };

/** The commands whose input depends on which rule sets there are. */
export function campaignCommands(
  games: readonly string[],
  defaultGames: readonly string[],
  settingsInput: InputClass,
) {
  const rulesets = listOf(oneOf(games), { max: games.length, unique: true });

  class CreateInput {
    @OptionalField(id, 'Derived from the name if left out') id?: string;
    @RequiredField(name, "The campaign's name") name!: string;
    @OptionalField(rulesets, 'The games it plays; by default, all that come with the server')
    rulesets?: readonly string[];
    @OptionalField(settingsField(settingsInput), 'House rules') settings?: Keyed<unknown>;
  }

  /** The server adds to what the admin sends. */
  class RecordedCreateInput extends CreateInput {
    @OptionalField(versionsField, 'The version of each outside game that it names') versions?: Keyed<number>;
  }

  class ConfigureInput extends CommandInput {
    @OptionalField(name, 'A new name') name?: string;
    @OptionalField(rulesets, 'The games it plays from now on') rulesets?: readonly string[];
    @OptionalField(settingsField(settingsInput), 'The house rules to change; the others stay')
    settings?: Keyed<unknown>;
  }

  const create = command({
    name: 'campaign.create',
    summary: 'Open a ledger',
    input: RecordedCreateInput,
    sender: theAdmin,
    permanent: true,
    internal: true,
    decide({ id, name, rulesets = defaultGames, settings = {}, versions = {} }, context) {
      if (context.seq !== 1) refuse('already-created', 'A campaign is created once.');
      context.emit(campaignCreated, {
        id: id ?? badField('id', 'is required'),
        name,
        rulesets,
        settings,
        rules: context.rules.version,
      });
      context.emit(memberAdded, { member: FIRST_GM, name: 'GM', role: 'gm' });
      adopt(versions, context);
    },
  });

  const configure = command({
    name: CONFIGURE,
    summary: 'Rename the campaign or change its house rules, from now on',
    input: ConfigureInput,
    sender: theGm,
    decide({ name, rulesets, settings }, context) {
      const changes = settings && Object.keys(settings).length > 0 ? settings : undefined;
      if (!(name ?? rulesets ?? changes))
        badField('settings', 'or a new name or list of games must be given');
      if (changes) checkKeptFormulas(ConfigureInput, changes, context);
      context.emit(campaignConfigured, { name, rulesets, settings: changes });
    },
  });

  return { create, configure, CreateInput };
}

const audience: FieldType = {
  schema: () => ({}),
  validate: (value) => (z.validate(Audience, value) ? undefined : 'must be an audience'),
};

const MORE_THAN_AN_ENTRY_HOLDS = 1_000_000;

class DisclosureInput {
  @RequiredField(listOf(seq(), { min: 1, max: MORE_THAN_AN_ENTRY_HOLDS }), 'The events')
  events!: readonly number[];
  @OptionalField(audience, 'Who was shown them') to?: Audience;
}

export class ForkInput {
  @RequiredField(id, "The fork's id") id!: string;
  @RequiredField(name, "The fork's name") name!: string;
  @OptionalField(id, 'The campaign that is forked, which may have had another id at this position')
  from?: string;
  @OptionalField(id, 'Its GM who made the fork, who may have joined after this position') maker?: string;
  @OptionalField(flag, 'Whether it has been unsealed since this position') unsealed?: boolean;
  @OptionalField(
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
  decide({ id, name, from, disclosed = [], unsealed }, context) {
    context.emit(campaignForked, { id, name, from: from ?? campaign.of(context.state).id });
    for (const { events, to = EVERYONE } of disclosed) context.disclose(events, to);
    if (unsealed) context.emit(campaignUnsealed, {});
  },
});

class ImportInput {
  @RequiredField(id, "The campaign's id here") id!: string;
}

export const importCampaign = command({
  name: 'campaign.import',
  summary: 'Close an imported history and carry on from it',
  input: ImportInput,
  sender: theAdmin,
  permanent: true,
  internal: true,
  decide({ id }, context) {
    context.emit(campaignImported, { id, from: campaign.of(context.state).id });
  },
});
