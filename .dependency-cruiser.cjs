/** Server areas, lowest first. An area may import only the ones before it. */
const serverAreas = ['platform', 'account', 'access', 'ledger', 'realtime', 'stream', 'room'];

/** The layers that each layer may import. */
const layers = {
  protocol: [],
  machines: ['protocol'],
  actors: ['protocol', 'machines'],
  views: ['protocol', 'machines', 'actors'],
  src: ['protocol', 'actors', 'views'],
  server: ['protocol', 'machines'],
};

const ours = '^(src|views|actors|machines|protocol|server|studio|scripts|bench|e2e)/';
const tests = '\\.test\\.tsx?$';
const chartFiles =
  '^machines/(registry|lifecycles)\\.ts$|^machines/testing/|(\\.chart|/charts)\\.ts$';

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    ...Object.entries(layers).map(([layer, allowed]) => ({
      name: `${layer}-imports`,
      severity: 'error',
      from: { path: `^${layer}/`, pathNot: tests },
      to: { path: ours, pathNot: `^(${[layer, ...allowed].join('|')})/` },
    })),
    ...serverAreas.map((area, rank) => ({
      name: `${area}-imports-downward`,
      severity: 'error',
      from: { path: `^server/${area}/`, pathNot: tests },
      to: { path: '^server/', pathNot: `^server/(${serverAreas.slice(0, rank + 1).join('|')})/` },
    })),
    {
      name: 'areas-meet-at-their-index',
      severity: 'error',
      from: { path: '^server/([^/]+)/', pathNot: `${tests}|^server/testing/` },
      to: { path: '^server/[^/]+/', pathNot: '^server/($1|platform)/|^server/[^/]+/index\\.ts$' },
    },
    {
      name: 'registry-stays-out-of-the-product',
      severity: 'error',
      from: { path: '^(src|views|actors|machines|server)/', pathNot: `${tests}|${chartFiles}` },
      to: { path: chartFiles },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
    },
  },
};
