// The limits that Discord's documentation sets on what a bot sends. Each check gives what is wrong, or nothing.

const NAME = /^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u;
const [STRING, INTEGER, NUMBER] = [3, 4, 10];

const within = (text, min: number, max: number) =>
  typeof text === 'string' && text.length >= min && text.length <= max;
const broken = (rules: Record<string, boolean>) => Object.keys(rules).filter((rule) => !rules[rule]);
const hasUniqueNames = (list) => new Set(list.map(({ name }) => name)).size === list.length;

const checkNaming = ({ name, description }) =>
  broken({
    [`"${name}" is a lower-case name of 1 to 32 characters`]: NAME.test(name) && name === name.toLowerCase(),
    [`${name} has a description of 1 to 100 characters`]: within(description, 1, 100),
  });

export const checkChoices = (choices) =>
  broken({
    'there are at most 25 choices': choices.length <= 25,
    "a choice's name has 1 to 100 characters": choices.every(({ name }) => within(name, 1, 100)),
    "a choice's value has at most 100 characters": choices.every(({ value }) => within(value, 0, 100)),
    'a choice is well-formed text': choices.every(({ name, value }) => `${name} ${value}`.isWellFormed()),
  });

const checkOption = (option) => [
  ...checkNaming(option),
  ...checkChoices(option.choices ?? []),
  ...broken({
    'an option has a type': option.type >= 1 && option.type <= 11,
    'autocomplete is not used beside choices': !(option.autocomplete && option.choices),
    'autocomplete is for text and numbers':
      !option.autocomplete || [STRING, INTEGER, NUMBER].includes(option.type),
    'max_length is from 1 to 6,000': (option.max_length ?? 1) >= 1 && (option.max_length ?? 1) <= 6000,
  }),
];

export const checkCommands = (commands) => [
  ...broken({
    'there are at most 100 commands': commands.length <= 100,
    'names differ': hasUniqueNames(commands),
  }),
  ...commands.flatMap(({ options = [], ...command }) => [
    ...checkNaming(command),
    ...options.flatMap(checkOption),
    ...broken({
      'there are at most 25 options': options.length <= 25,
      "options' names differ": hasUniqueNames(options),
      'required options come first': options.every(
        (one, at) => !one.required || at === 0 || options[at - 1].required,
      ),
    }),
  ]),
];

export const checkMessage = ({ content }) =>
  broken({ 'a message has 1 to 2,000 characters': within(content?.trim(), 1, 2000) });

/** Discord's own app sends nothing that the registered command does not allow. */
export function toOptions(command, values: object, focused?: string) {
  const missing = command.options.find(({ name, required }) => required && !focused && !(name in values));
  if (missing) throw new Error(`/${command.name} needs ${missing.name}.`);
  return Object.entries(values).map(([name, value]) => {
    const option = command.options.find((one) => one.name === name);
    const isAllowed =
      option &&
      String(value).length <= (option.max_length ?? 6000) &&
      (option.choices?.some((choice) => choice.value === value) ?? true) &&
      (name !== focused || option.autocomplete);
    if (!isAllowed) throw new Error(`/${command.name} does not take that ${name}.`);
    return { name, type: option.type, value, ...(name === focused && { focused: true }) };
  });
}
