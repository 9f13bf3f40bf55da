// Histories that release 1 passed though they hold stale, contradicted or missing evidence, each with an honest twin.
// `stamp(records, options)` takes a file's content, and so do the options `source` and `sources` (by name).
const table = (...rows) => ['parcel_id,raw_value', ...rows, ''].join('\n');
const JUNE = table('A,TR', 'B,SR');
const july = (a) => `parcel_id,raw_value,month\nA,${a},July\nB,SR,July\n`;
const [inJune, inJuly] = [{ asOf: '2026-06-01' }, { asOf: '2026-07-01' }];

const esri = (isCut) =>
  JSON.stringify({ exceededTransferLimit: isCut, features: [{ attributes: { parcel_id: 'A', raw_value: 'TR' } }] });
const geoJson = (isCut) =>
  JSON.stringify({
    type: 'FeatureCollection',
    properties: { exceededTransferLimit: isCut },
    features: [{ type: 'Feature', geometry: null, properties: { parcel_id: 'A', raw_value: 'TR' } }],
  });

export const FALSE_PASSES = {
  'no-rows': {
    code: 'later-source-differs',
    async make(stamp, isHonest) {
      await stamp(JUNE, inJune);
      await stamp(table(), { source: july(isHonest ? 'TR' : 'C2'), ...inJuly });
    },
  },
  partial: {
    code: 'later-source-differs',
    async make(stamp, isHonest) {
      await stamp(JUNE, inJune);
      await stamp(table('B,SR'), { source: july(isHonest ? 'TR' : 'C2'), partial: 'Only B', ...inJuly });
    },
  },
  'two-sources': {
    code: 'sources-disagree',
    make(stamp, isHonest) {
      const second = isHonest ? 'TR' : 'C2';
      const sources = { 'one.csv': table('A,TR'), 'two.csv': table(`A,${second}`, 'B,SR') };
      return stamp(`parcel_id,raw_value,source\nA,TR,one.csv\nA,${second},two.csv\nB,SR,two.csv\n`, { sources });
    },
  },
  'two-sources-one-misquoted': {
    code: 'sources-disagree',
    make(stamp, isHonest) {
      const sources = { 'one.csv': table(`A,${isHonest ? 'C2' : 'TR'}`), 'two.csv': table('A,C2', 'B,SR') };
      return stamp('parcel_id,raw_value,source\nA,C2,one.csv\nA,C2,two.csv\nB,SR,two.csv\n', { sources });
    },
  },
  'joined-ids': {
    code: 'ids-merged',
    make(stamp, isHonest) {
      const source = `block,lot,raw_value\n1-23,4,TR\n${isHonest ? '1-23,4' : '1,23-4'},TR\n`;
      return stamp(table('1-23-4,TR'), { source, sourceIdColumns: ['block', 'lot'] });
    },
  },
  'joined-across-files': {
    code: 'ids-merged',
    async make(stamp, isHonest) {
      const idColumns = ['block', 'lot'];
      await stamp('block,lot,raw_value\n1-23,4,TR\n', { idColumns, ...inJune });
      await stamp(`block,lot,raw_value\n${isHonest ? '1-23,4' : '1,23-4'},C2\n`, { idColumns, ...inJuly });
    },
  },
  'cut-short': { code: 'source-cut-short', make: (stamp, isHonest) => stamp(esri(!isHonest)) },
  'cut-short-geojson': { code: 'source-cut-short', make: (stamp, isHonest) => stamp(geoJson(!isHonest)) },
  'null-id': {
    code: 'ids-taken-as-blank',
    make(stamp, isHonest) {
      const id = isHonest ? 'N/A' : '102';
      return stamp(table('101,TR'), { source: table('101,TR', `${id},SR`), nulls: [id], partial: 'Rows with an id' });
    },
  },
  'null-id-later': {
    code: 'later-source-differs',
    async make(stamp, isHonest) {
      await stamp(JUNE, inJune);
      await stamp(table('B,SR'), {
        source: july(isHonest ? 'TR' : 'C2'),
        nulls: [isHonest ? 'N/A' : 'A'],
        partial: 'Only B',
        ...inJuly,
      });
    },
  },
};

/** Gives such a `stamp`, from a release's own and a function that writes a file and gives its path. */
export function stampingContent(stamp, ledger, write) {
  let files = 0;
  const file = (content) => write(`in-${++files}.${String(content).startsWith('{') ? 'json' : 'csv'}`, content);
  const folder = (sources, name = `sources-${++files}`) =>
    Object.entries(sources).map(([each, content]) => write(`${name}/${each}`, content).slice(0, -each.length - 1))[0];
  return (records, { source, sources, ...options } = {}) =>
    stamp(ledger, file(records), {
      transform: 'zoning@1.0.0/load',
      origin: 'A fictional county',
      ...(!options.mapping && { identityMapping: true }),
      ...(source && { source: typeof source === 'string' ? file(source) : write(source.name, source.bytes) }),
      ...(sources && { sources: folder(sources) }),
      ...options,
    });
}
