// Carries out a Dockerfile's steps without an engine. Each stage is a folder, which its absolute paths are taken to start from.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, posix, relative } from 'node:path';
import dockerignore from '@balena/dockerignore';

/** The base image's user `node`. Only root can become someone else. */
const NODE_USER =
  process.getuid() === 0 ? { uid: 1000, gid: 1000 } : { uid: process.getuid(), gid: process.getgid() };

/** What the base image has that the steps count on. Its Node and npm are this machine's. */
const BASE_FOLDERS = ['/usr/local/bin', '/root', '/home/node', '/tmp'];

/** What npm needs to reach its registry from this machine. */
const NETWORK = /^(npm_config_(registry|userconfig|cafile)|(https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i;

const AS_IT_IS = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };

/** Copies the files that `.dockerignore` lets through. */
export function copyContext(checkout, context) {
  const rules = dockerignore({ ignorecase: false }).add(
    readFileSync(join(checkout, '.dockerignore'), 'utf8'),
  );
  const files = readdirSync(checkout, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(checkout, join(entry.parentPath, entry.name)));
  for (const file of rules.filter(files)) cpSync(join(checkout, file), join(context, file), AS_IT_IS);
}

class Stage {
  workdir = '/';
  user = undefined;
  variables = {};
  volumes = [];
  ports = [];
  /** The commands of ENTRYPOINT, CMD and HEALTHCHECK. */
  commands = {};

  constructor(root, npmSettings) {
    this.root = root;
    this.npmSettings = npmSettings;
    for (const folder of BASE_FOLDERS) mkdirSync(this.path(folder), { recursive: true });
  }

  path(path) {
    return join(this.root, posix.resolve(this.workdir, path));
  }

  /** A word as it is outside the image. */
  word(word) {
    return word.startsWith('/') ? this.path(word) : word;
  }

  /** The options that a program of the image is spawned with. */
  options(overrides = {}) {
    const given = { HOME: this.user ? '/home/node' : '/root', TMPDIR: '/tmp', ...this.variables };
    const env = {
      PATH: `${this.path('/usr/local/bin')}:${process.env.PATH}`,
      ...Object.fromEntries(Object.entries(given).map(([name, value]) => [name, this.word(value)])),
      ...overrides,
    };
    return { cwd: this.path('.'), env, ...this.user };
  }

  copy(from, sources, target) {
    for (const source of sources.map((one) => join(from, one))) {
      const isIntoFolder =
        target.endsWith('/') || statSync(this.path(target), { throwIfNoEntry: false })?.isDirectory();
      const name = statSync(source).isFile() && isIntoFolder ? basename(source) : '';
      cpSync(source, join(this.path(target), name), AS_IT_IS);
    }
  }

  run([program, ...words]) {
    const ids = { '-o': NODE_USER.uid, '-g': NODE_USER.gid };
    const args = words.map((word, index) =>
      String((word === 'node' ? ids[words[index - 1]] : undefined) ?? this.word(word)),
    );
    const network = Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK.test(name)));
    console.log(`RUN ${[program, ...words].join(' ')}`);
    execFileSync(program, args, { ...this.options({ ...network, ...this.npmSettings }), stdio: 'inherit' });
  }
}

/** npm gets a copy of this machine's cache, which spares the downloads. It checks each package against the lock file. */
function prepareNpm(cache) {
  const own = join(
    execFileSync('npm', ['config', 'get', 'cache', `--logs-dir=${cache}`], { encoding: 'utf8' }).trim(),
    '_cacache',
  );
  if (existsSync(own)) cpSync(own, join(cache, '_cacache'), { recursive: true });
  const settings = { cache, prefer_offline: true, audit: false, fund: false, update_notifier: false };
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [`npm_config_${name}`, String(value)]),
  );
}

/** Gives the last stage, which is the image. */
export function build(steps, context, folder) {
  const npmSettings = prepareNpm(join(folder, 'npm-cache'));
  const named = new Map();
  let stage;
  const keepCommand = ({ keyword, command }) => (stage.commands[keyword] = command);
  const instructions = {
    FROM: ({ name }, index) =>
      named.set(name, (stage = new Stage(join(folder, `stage-${index}`), npmSettings))),
    WORKDIR({ path }) {
      stage.workdir = posix.resolve(stage.workdir, path);
      mkdirSync(stage.path('.'), { recursive: true });
    },
    COPY: ({ stage: from, sources, target }) =>
      stage.copy(from ? named.get(from).root : context, sources, target),
    RUN: ({ commands }) => commands.forEach((command) => stage.run(command)),
    USER: () => (stage.user = NODE_USER),
    ENV: ({ variables }) => Object.assign(stage.variables, variables),
    VOLUME: ({ path }) => stage.volumes.push(path),
    EXPOSE: ({ port }) => stage.ports.push(port),
    HEALTHCHECK: keepCommand,
    ENTRYPOINT: keepCommand,
    CMD: keepCommand,
  };
  steps.forEach((step, index) => instructions[step.keyword](step, index));
  return stage;
}
