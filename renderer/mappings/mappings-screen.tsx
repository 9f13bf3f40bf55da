import './mappings.css';
import { useMemo, useState, type ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { mappingLineSubject } from '../../core/verifier/portable/conclusions.js';
import type { MappingSummary } from '../../core/verifier/records/views.js';
import { useArrival, useNavigation } from '../app/navigation.js';
import { useRequest } from '../bridge/use-request.js';
import { ConclusionFooter } from '../claims/conclusion-footer.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { Button, DataTable, EmptyState, Loaded, Panes, SearchBox, SelectField, Text } from '../ui/index.js';
import type { SourceTarget } from '../viewers/source-target.js';
import { SourceViewer } from '../viewers/source-viewer.js';

type Line = MappingSummary['lines'][number];

interface LinesProps {
  readonly mapping: MappingSummary;
  /** Which of a chain's tables it is, from 0. */
  readonly table: number;
  readonly chosen: Line | undefined;
  readonly onChoose: (line: Line) => void;
}

function Lines({ mapping, table, chosen, onChoose }: LinesProps): ReactElement {
  const { version, lines, rawColumn, targetColumn } = mapping;
  const { showRecords } = useNavigation();
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState<'line' | 'records'>('line');
  const rows = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    const matching = lines.filter(({ raw, target }) => `${raw}\n${target}`.toLowerCase().includes(wanted));
    return order === 'records' ? matching.sort((a, b) => b.records - a.records) : matching;
  }, [lines, search, order]);
  const states = useRequest('conclusions.groups', { kind: 'mapping-line' }).data;
  const showAll = <Button onClick={() => showRecords({ filter: { mapping: { version } } })}>Show its records</Button>;
  const districts = useRequest('maps.districts', { version }, { live: false });

  if (lines.length === 0 && districts.loading) return <></>;
  if (lines.length === 0 && districts.data && mapping.source === null && mapping.rawColumn === null) {
    return (
      <EmptyState icon="table" title="A zoning map stands in place of a table" action={showAll}>
        <Text>{`Each parcel's zone is the ${districts.data.column} of the districts over it, in ${districts.data.name}.`}</Text>
      </EmptyState>
    );
  }
  if (lines.length === 0) {
    return version === 'identity@1' ? (
      <EmptyState icon="table" title="No table is needed" action={showAll}>
        Under this version, values are taken from the source as they stand.
      </EmptyState>
    ) : (
      <EmptyState icon="warning" title="No table can be read for this version" action={showAll}>
        Without it the machine cannot re-perform these records. Ask the analyst to enclose it.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="list-controls row">
        <SearchBox className="grow" label="Search the codes" value={search} onChange={setSearch} />
        <SelectField
          label="Order"
          hideLabel
          value={order}
          onChange={setOrder}
          options={[
            { value: 'line', label: 'As in the file' },
            { value: 'records', label: 'Most records first' },
          ]}
        />
      </div>
      <div className="mapping-lines">
        <DataTable
          label="Mapping table"
          rows={rows}
          empty={<EmptyState icon="search" title="No code matches" />}
          onRowClick={onChoose}
          isSelected={(line) => line === chosen}
          columns={[
            { header: 'Line', numeric: true, cell: ({ line }) => line },
            {
              header: rawColumn ?? 'In the source',
              cell: ({ raw, keys }) => (
                <>
                  <Text>{raw}</Text>
                  {!!keys?.length && (
                    <div className="muted small">
                      where <Text>{keys.join(', ')}</Text>
                    </div>
                  )}
                </>
              ),
            },
            {
              header: `→ ${targetColumn ?? 'Stored as'}`,
              cell: ({ target }) => (
                <strong>
                  <Text>{target}</Text>
                </strong>
              ),
            },
            {
              header: 'Records',
              numeric: true,
              cell: ({ raw, records }) =>
                records === 0 || table > 0 ? (
                  <span className="muted">{formatCount(records)}</span>
                ) : (
                  <button
                    type="button"
                    className="link"
                    aria-label={`Show ${plural(records, 'record')}`}
                    onClick={() => showRecords({ filter: { mapping: { version, raw } } })}
                  >
                    {formatCount(records)}
                  </button>
                ),
            },
            {
              header: 'Conclusion',
              cell: ({ line }) => (
                <ConclusionBadge state={states?.get(mappingLineSubject(version, line, table + 1).key)} />
              ),
            },
          ]}
        />
      </div>
      <div className="list-footer row muted small">
        {plural(lines.length, 'line')}, {formatCount(lines.filter(({ records }) => records > 0).length)} in use,
        affecting{' '}
        {plural(
          lines.reduce((sum, { records }) => sum + records, 0),
          'current record',
        )}
        {!chosen && '. Choose a line to conclude on it.'}
      </div>
      {chosen && <ConclusionFooter subject={mappingLineSubject(version, chosen.line, table + 1)} noun="mapping line" />}
    </>
  );
}

export function MappingsScreen(): ReactElement {
  const versions = useRequest('records.mappingVersions', {}, { live: false });
  const [picked, setPicked] = useState<string>();
  const [line, setLine] = useState<Line>();
  useArrival((destination) => destination.list === 'mappings' && setPicked(destination.version));
  const version = picked ?? versions.data?.at(-1)?.version;
  const request = useRequest('records.mapping', version === undefined ? null : { version }, { live: false });
  const [wantedTable, setTable] = useState(0);
  const tables = request.data ? [request.data, ...request.data.further] : [];
  const table = wantedTable < tables.length ? wantedTable : 0;
  const mapping = request.data && { ...request.data, ...tables[table] };
  const chosen = line && mapping?.lines.includes(line) ? line : undefined;
  const file = useRequest('records.source', mapping?.source ? { address: mapping.source.address } : null, {
    live: false,
  }).data;

  let target: SourceTarget | null = null;
  if (mapping && file && file.source.address === mapping.source?.address) {
    const { rawColumn, targetColumn } = mapping;
    const columns =
      rawColumn && targetColumn
        ? { id_columns: [rawColumn], raw_column: targetColumn, sheet: mapping.sheet, nulls: [] }
        : null;
    target = {
      ...file,
      columns,
      id: chosen?.raw,
      raw: chosen?.target,
      place: chosen && { unit: 'line', number: chosen.line, confirmed: true },
    };
  }

  if (versions.data?.length === 0)
    return (
      <EmptyState icon="table" title="No mappings">
        A mapping turns a source's codes into stored values. Nothing here was stamped with one.
      </EmptyState>
    );
  return (
    <Panes id="mappings" sizes={[620]}>
      <>
        <div className="pane-header">
          <h1 className="pane-title">Mappings</h1>
          <div className="grow">
            <SelectField
              label="Mapping version"
              hideLabel
              value={version ?? ''}
              onChange={setPicked}
              options={versions.data?.map((each) => each.version) ?? []}
            />
          </div>
          {tables.length > 1 && (
            <SelectField
              label="Table"
              hideLabel
              value={String(table)}
              onChange={(at) => setTable(Number(at))}
              options={tables.map(({ source }, at) => ({
                value: String(at),
                label: `${at + 1}. ${source?.name ?? 'Not enclosed'}`,
              }))}
            />
          )}
        </div>
        <Loaded request={versions.error ? { ...request, error: versions.error } : request}>
          {({ version: key }) => (
            <Lines key={`${key} ${table}`} mapping={mapping!} table={table} chosen={chosen} onChoose={setLine} />
          )}
        </Loaded>
      </>
      {mapping?.source !== null && <SourceViewer target={target} />}
    </Panes>
  );
}
