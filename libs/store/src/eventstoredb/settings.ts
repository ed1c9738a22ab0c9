import type { Credentials } from '@eventstore/db-client';

export interface Settings {
  /** Holds no password, because the client prints it in its warnings. */
  readonly connectionString: string;
  readonly credentials: Credentials;
  /** Goes before every stream's name. It is empty, or ends in a dot. */
  readonly prefix: string;
}

/** The client's options that have an effect here. It would only warn of a misspelt one. */
const CLIENT_OPTIONS = [
  'tls',
  'tlsCAFile',
  'connectionName',
  'maxDiscoverAttempts',
  'discoveryInterval',
  'gossipTimeout',
  'keepAliveInterval',
  'keepAliveTimeout',
];
/** Common in connection strings copied from elsewhere. The store decides these for itself. */
const IGNORED_OPTIONS = ['nodePreference', 'defaultDeadline', 'throwOnAppendFailure', 'tlsVerifyCert'];

const URL_PARTS = /^([^:]+:\/\/)(?:([^:]*)(?::(.*))?@)?([^?]*)\??(.*)$/;

/** With `tls=false` the client sends no credentials, but having some makes it use Append rather than BatchAppend. */
const PLACEHOLDER_CREDENTIALS = { username: 'nobody', password: 'nothing' };

export function parseSettings(url: string): Settings {
  const [, scheme = '', user, password = '', hosts = '', query = ''] = URL_PARTS.exec(url) ?? [];
  const options = parseOptions(query);
  if (!/^[^/]+\/?$/.test(hosts)) throw new Error('its URL needs a host, and takes no path');
  if (options.get('tlsVerifyCert') === 'false' && options.get('tls') !== 'false') {
    throw new Error(
      'the client cannot skip certificate checks, so give tlsCAFile in place of tlsVerifyCert=false',
    );
  }
  if (!user && options.get('tls') !== 'false') {
    throw new Error('its URL needs user:password@ for a secured server, or ?tls=false for an insecure one');
  }
  const prefix = options.get('streamPrefix');
  if (prefix !== undefined && !/^\w{1,64}$/.test(prefix)) {
    throw new Error('a streamPrefix is 1 to 64 ASCII letters, digits or "_"');
  }

  const passed = [...options].filter(([name]) => CLIENT_OPTIONS.includes(name));
  return {
    connectionString:
      scheme.replace('kurrentdb', 'esdb') +
      hosts +
      passed.map((option, n) => (n ? '&' : '?') + option.join('=')).join(''),
    credentials: user
      ? { username: decodeURIComponent(user), password: decodeURIComponent(password) }
      : PLACEHOLDER_CREDENTIALS,
    prefix: prefix === undefined ? '' : `${prefix}.`,
  };
}

function parseOptions(query: string): Map<string, string> {
  const known = [...CLIENT_OPTIONS, ...IGNORED_OPTIONS, 'streamPrefix'];
  const options = new Map<string, string>();
  for (const option of query.split('&').filter(Boolean)) {
    const [given = '', ...value] = option.split('=');
    const name = known.find((one) => one.toLowerCase() === given.toLowerCase());
    if (!name) throw new Error(`its URL has the unknown option "${given}"`);
    options.set(name, value.join('='));
  }
  return options;
}
