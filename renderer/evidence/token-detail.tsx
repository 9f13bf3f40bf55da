import type { ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { Completeness } from '../../core/verifier/records/views.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import type { Output } from '../bridge/call.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { Term } from '../help/term.js';
import { Badge, Button, CopyButton, Notice, Text, shortHash } from '../ui/index.js';
import { Chain, ChainLink, ColumnsRead, MappingVersion, RecomputedBadge, SourceLink, TransformLink } from './chain.js';
import type { DetailSlots } from './detail-slots.js';
import { RecipeDoubts, RecipeSection } from './recipe.js';
import { StatusCountButtons } from './status-counts.js';

function Reading({
  reading: { columns, field, sourceRows, stamped, omitted },
  isTable,
}: {
  reading: Completeness;
  /** Prose has no columns, and an overlay's value is in another file. */
  isTable: boolean;
}): ReactElement {
  return (
    <div>
      <Text>{field}</Text>{' '}
      {isTable && (
        <>
          from <ColumnsRead columns={columns} />
        </>
      )}
      <div className="muted small">
        {plural(sourceRows, isTable ? 'row' : 'id')}: {formatCount(stamped)} stamped, {formatCount(omitted)} omitted
        {columns.nulls.length > 0 && (
          <>
            ; taken as blank: <Text>{columns.nulls.join(', ')}</Text>
          </>
        )}
      </div>
    </div>
  );
}

export function TokenDetailPane({ detail, ...slots }: DetailSlots & { detail: Output<'records.token'> }): ReactElement {
  const { token, counts, columns, readings, supersededRows } = detail;
  const { finished, summary } = useEngagement();
  const { showRecords } = useNavigation();
  const isTable = detail.recipes.every(({ recipe }) => !recipe || recipe.read === 'table');
  const undecided = counts['needs-review'];
  return (
    <>
      <div className="detail-header stack tight">
        <div className="row">
          <h2 className="detail-title mono ellipsis">{shortHash(token)}</h2>
          <CopyButton text={token} label="Copy the token" />
        </div>
        <div className="row wrap">
          {slots.recomputeAction}
          <Button small icon="list" onClick={() => showRecords({ filter: { token } })}>
            {plural(counts.total, 'record')}
          </Button>
          <RecomputedBadge matches={slots.recomputed} />
          <ConclusionBadge state={detail.conclusion} />
        </div>
      </div>
      <div className="pane-body stack" tabIndex={0} key={token}>
        {summary.type === 'bundle' && counts.failed === 0 && (
          <Notice tone={undecided > 0 ? 'warn' : 'neutral'}>
            Signing off a <Term>token</Term> says that this is the right document, recipe and mapping.
            {undecided > 0 && ` It leaves out the ${plural(undecided, 'record')} that the machine could not decide.`}
          </Notice>
        )}
        <RecipeDoubts views={detail.recipes} />
        {detail.recomputed === false && (
          <Notice tone="bad">This token does not recompute from the enclosed source. The findings say why.</Notice>
        )}
        {finished && counts.total > 0 && (
          <StatusCountButtons
            counts={counts}
            onShow={(status) => showRecords({ filter: { token, statuses: [status] } })}
          />
        )}
        {detail.partial !== null && (
          <Notice tone="warn" title="Declared partial">
            {detail.partial}
          </Notice>
        )}
        <Chain>
          <SourceLink source={detail.source} address={detail.sourceAddress} isWithheld={detail.isWithheld} />
          {((isTable && columns) || readings.length > 0) && (
            <ChainLink icon="search" title="What was read">
              {readings.length === 0 && (
                <div>
                  The <ColumnsRead columns={columns!} />
                </div>
              )}
              {readings.length > 1 && (
                <Badge tone="warn" icon="warning">
                  This source was read in {readings.length} ways
                </Badge>
              )}
              {readings.map((reading, at) => (
                <Reading key={at} reading={reading} isTable={isTable} />
              ))}
              {detail.example && (
                <div className="muted small">
                  It is open at the first record, <Text>{detail.example.parcel_id}</Text>
                </div>
              )}
            </ChainLink>
          )}
          <TransformLink transformId={detail.transformId} />
          <ChainLink icon="table" title="Mapping">
            {detail.mappingVersion === 'identity@1' && <div>Codes are taken as they stand</div>}
            <MappingVersion version={detail.mappingVersion} />
          </ChainLink>
          <ChainLink icon="clock" title="Recorded">
            <div>{formatInstant(detail.recordedAt)}</div>
            {supersededRows > 0 && <div className="muted small">{plural(supersededRows, 'row')} since superseded</div>}
          </ChainLink>
        </Chain>
        {detail.recipes.map((view) => (
          <RecipeSection key={view.batch} view={view} namesField={detail.recipes.length > 1} />
        ))}
      </div>
      {slots.conclusionPanel}
    </>
  );
}
