/** What each library may import, besides itself. Any other folder under libs/ is a rule set. */
const layers = {
  dice: [],
  store: [],
  client: [],
  discord: ['client'],
  mcp: ['client'],
  witness: ['dice'],
  rulebook: ['dice', 'witness'],
  table: ['dice', 'rulebook'],
  rules: ['rulebook', 'table'],
  text: [],
  imports: ['text', 'rulebook', 'table'],
  ledger: ['dice', 'witness', 'rulebook', 'store', 'text'],
  projections: ['dice', 'witness', 'rulebook', 'table', 'store', 'ledger'],
  testing: ['dice', 'rulebook', 'table', 'trump', 'donnerjack', 'ethnis', 'store', 'ledger', 'projections'],
};
/** The folders of libs/ledger, from the bottom up. Each may import only the layers below its own. */
const ledgerLayers = [
  ['concurrency', 'format'],
  ['log'],
  ['history'],
  ['secrecy'],
  ['undo', 'projections'],
  ['aggregate', 'proof'],
  ['reading', 'writing'],
  ['campaigns'],
  ['restoring', 'transfer'],
];
/** The same for the folders and files of apps/api. From `campaigns` to `webhooks` they are its features. */
const apiLayers = [
  ['config', 'rulebook', 'rules', 'testing', 'version'],
  ['http', 'rule-sets'],
  ['backups', 'metrics'],
  ['storage'],
  ['auth'],
  ['limits', 'lists'],
  ['openapi'],
  [
    'campaigns',
    'commands',
    'demo',
    'imports',
    'monitoring',
    'offers',
    'receipts',
    'static',
    'streams',
    'views',
  ],
  ['history', 'members', 'proof', 'sessions'],
  ['reports', 'tables', 'webhooks'],
  ['app.module', 'recovery'],
  ['server'],
  ['cli'],
  ['backup-job', 'main'],
  ['start'],
];
const layer = Object.keys(layers).join('|');
const ours = '^(apps|libs|test)/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** Each part of a project has a layer, and imports only from the layers below it. */
function layered(project, rows) {
  const root = `^${project}/src/`;
  const anyOf = (parts) => `${root}(${parts.join('|')})(/|\\.ts$)`;
  return [
    forbid(`${project}-parts-have-a-layer`, { path: root, pathNot: anyOf(['index', ...rows.flat()]) }, {}),
    ...rows.flatMap((parts, level) =>
      parts.map((part) =>
        forbid(
          `${project}/${part}-imports-downward`,
          { path: anyOf([part]) },
          { path: root, pathNot: anyOf([part, ...rows.slice(0, level).flat()]) },
        ),
      ),
    ),
  ];
}

module.exports = {
  forbidden: [
    ...Object.entries(layers).map(([lib, below]) =>
      forbid(
        `${lib}-imports-downward`,
        { path: `^libs/${lib}/` },
        { path: ours, pathNot: `^libs/(${[lib, ...below].join('|')})/` },
      ),
    ),
    forbid(
      'games-use-only-the-public-export',
      { path: `^libs/(?!(?:${layer})/)([^/]+)/` },
      { pathNot: '^libs/($1|rules)/' },
    ),
    forbid(
      'rules-are-pure',
      {
        path: '^libs/(?!(?:dice|witness|store|client|discord|mcp|text|ledger|projections|imports|testing)/)',
      },
      { pathNot: `${ours}|node_modules/(class-validator|immutable|zod)/` },
    ),
    forbid('the-witness-runs-in-a-browser', { path: '^libs/(dice|witness)/' }, { dependencyTypes: ['core'] }),
    forbid('libraries-know-no-framework', { path: '^libs/' }, { path: 'node_modules/(@nestjs|fastify)/' }),
    forbid(
      'dashboard-uses-the-public-api',
      { path: '^apps/dashboard/' },
      { path: ours, pathNot: '^(apps/dashboard|libs/(client|witness))/' },
    ),
    forbid(
      'enter-a-library-by-its-index',
      { path: '^((?:apps|libs)/[^/]+)/' },
      { path: '^libs/', pathNot: '^$1/|/src/index\\.ts$' },
    ),
    ...layered('libs/ledger', ledgerLayers),
    ...layered('apps/api', apiLayers),
    forbid('no-cycles', {}, { circular: true }),
    // Only Vite can resolve a worker's address.
    forbid('no-unresolved-imports', {}, { couldNotResolve: true, pathNot: '\\?worker&url$' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.spec\\.ts$' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
