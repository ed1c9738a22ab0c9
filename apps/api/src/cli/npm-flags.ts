import type { Option } from 'commander';

/** npm has a setting of this name itself. */
const NPMS_OWN = 'cache';

/**
 * Gives back the flags that npm took for its own. Before npm 10.9.3, PowerShell drops the `--` of `npm start -- --lan`.
 * npm then puts each flag in a variable, and passes on a value that stood apart from its flag as an argument.
 */
export function withFlagsFromNpm(
  args: readonly string[],
  options: readonly Option[],
  env: NodeJS.ProcessEnv,
): string[] {
  if (env.npm_lifecycle_event !== 'start') return [...args];
  const taken = options
    .filter((option) => option.name() !== NPMS_OWN)
    .map((option) => ({
      flag: `--${option.name()}`,
      value: env[`npm_config_${option.name().replaceAll('-', '_')}`],
    }))
    .filter(({ value }) => value !== undefined);
  const apart = taken.filter(({ value }) => value === 'true');
  if (apart.length > 1)
    throw new Error('npm has mixed up the flags. Join each to its value, as in --port=8080.');
  // npm reads --lan as -l, -a and -n.
  const isLan = env.npm_config_long === 'true' && env.npm_config_all === 'true' && env.npm_config_yes === '';
  const [command = '', ...rest] = args;
  return [
    command,
    ...taken.filter((one) => !apart.includes(one)).map(({ flag, value = '' }) => `${flag}=${value}`),
    ...(isLan ? ['--lan=yes'] : []),
    ...apart.map(({ flag }) => flag),
    ...rest,
  ];
}
