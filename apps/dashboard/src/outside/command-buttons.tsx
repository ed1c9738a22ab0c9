import type { CommandName, OfferedCommand } from '@ledger/client';
import type { ComponentChildren } from 'preact';
import { Menu } from '../components/index.js';
import { firstVariant, FormButton, type Input, type Schema, SendButton } from '../forms/index.js';
import { fieldsFor, isAboutTheEntry } from '../forms/layout.js';
import { useTable } from '../ledger/index.js';

/** Further buttons go in a menu. */
const MOST_BUTTONS = 4;

interface Props {
  command: OfferedCommand;
  given: Input;
  primary?: boolean;
  children?: ComponentChildren;
}

/** Sends a command in one click if nothing is left to ask, and otherwise opens its form. */
export function CommandButton({ command: { name, schema }, given, ...button }: Props) {
  const { isGm, campaign } = useTable();
  // Where the whole table throws real dice, the form is where they are entered.
  const asksDice = campaign.settings.tableDice === 'all' && 'rolled' in ((schema as Schema).properties ?? {});
  const left = fieldsFor(isGm, schema).filter(
    (field) => !(field in given) && !isAboutTheEntry(field, schema),
  );
  return left.length > 0 || asksDice ? (
    <FormButton {...button} command={asKnown(name)} given={given} />
  ) : (
    <SendButton {...button} command={asKnown(name)} input={given} />
  );
}

/** The buttons are typed by the commands that come with the server, and work for any that it lists. */
export const asKnown = (command: string) => command as CommandName;

/** The field by which a command takes an item of a collection. Of several, it is the first that is required. */
function findField({ properties = {}, required = [] }: Schema, collection: string): string | undefined {
  const takesItem = (field: Schema) => firstVariant(field.items ?? field)['x-refers-to'] === collection;
  const fields = Object.entries(properties).filter(([, field]) => takesItem(firstVariant(field)));
  return (fields.find(([name]) => required.includes(name)) ?? fields[0])?.[0];
}

interface ForItemProps {
  commands: readonly OfferedCommand[];
  /** As `idIn` names it. */
  collection: string;
  id: string;
  /** What the item is called. */
  name: string;
}

/** A button for each command that takes an item. */
export function ItemButtons({ commands, collection, id, name }: ForItemProps) {
  const { may, isGm } = useTable();
  const buttons = commands.flatMap((command) => {
    const schema: Schema = command.schema;
    const field = findField(schema, collection);
    if (!field || !may(command.name) || !fieldsFor(isGm, schema).includes(field)) return [];
    return firstVariant(schema.properties?.[field] ?? {}).type === 'string' ? (
      <CommandButton key={command.name} command={command} given={{ [field]: id }} />
    ) : (
      <FormButton key={command.name} command={asKnown(command.name)} start={{ [field]: [id] }} />
    );
  });
  const inSight = buttons.length > MOST_BUTTONS ? MOST_BUTTONS - 1 : MOST_BUTTONS;
  return (
    <div class="buttons">
      {buttons.slice(0, inSight)}
      {buttons.length > inSight && <Menu label={`More for ${name}`}>{buttons.slice(inSight)}</Menu>}
    </div>
  );
}
