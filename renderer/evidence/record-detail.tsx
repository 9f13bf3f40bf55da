import type { ReactElement } from 'react';
import type { HistoryRow } from '../../core/verifier/records/views.js';
import { useEngagement } from '../app/engagement.js';
import type { Output } from '../bridge/call.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { RecordMap } from '../maps/record-map.js';
import { OutsideNotes } from '../outside/record-notes.js';
import { SaveProofAction } from '../proof/save-proof-action.js';
import { CopyButton, Notice, StatusBadge, Text } from '../ui/index.js';
import { ParcelSheetAction } from '../workpapers/parcel-sheet-action.js';
import type { DetailSlots } from './detail-slots.js';
import { FindingNotice } from './finding-detail.js';
import { PassageCard } from './passage.js';
import { RecipeSection } from './recipe.js';
import { RecordHistory } from './record-history.js';
import { RecordLineage } from './record-lineage.js';
import { currentStep } from './targets.js';

interface RecordDetailProps extends DetailSlots {
  readonly detail: Output<'records.detail'>;
  readonly shownStep: HistoryRow | undefined;
  readonly onShowStep: (step: HistoryRow) => void;
}

export function RecordDetailPane({
  detail,
  shownStep,
  onShowStep,
  finding,
  ...slots
}: RecordDetailProps): ReactElement {
  const { record, conclusion, throughToken, withheld, narrative } = detail;
  const step = currentStep(record);
  const isMapEvidence = Boolean(step?.recipe?.recipe?.overlay);
  const isReasonShown = record.match && record.status === 'needs-review';
  const { finished, summary } = useEngagement();
  const tone = record.status === 'failed' ? 'bad' : record.status === 'needs-review' ? 'warn' : 'neutral';
  return (
    <>
      <div className="detail-header stack tight">
        <div className="row">
          <h2 className="detail-title mono ellipsis">
            <Text>{record.id || '(blank id)'}</Text>
          </h2>
          {record.id !== '' && <CopyButton text={record.id} label="Copy the id" />}
          <span className="grow" />
          <StatusBadge status={record.status} />
        </div>
        <div className="spread list-row-detail">
          <span className="ellipsis">
            <span className="muted">
              <Text>{`${record.dataset} · ${record.field}`}</Text>
            </span>
            {record.value !== null && (
              <>
                {' '}
                ={' '}
                <strong>
                  <Text>{record.value}</Text>
                </strong>
              </>
            )}
          </span>
          <ConclusionBadge state={conclusion} throughToken={throughToken} />
        </div>
        <div className="row wrap" key={record.index}>
          {slots.recomputeAction}
          <div className="detail-saves">
            {finished && summary.type === 'bundle' && <SaveProofAction record={record} />}
            {finished && <ParcelSheetAction record={record} />}
          </div>
        </div>
      </div>
      <div className="pane-body stack" tabIndex={0} key={record.index}>
        {finding && <FindingNotice finding={finding} />}
        {record.reason && !isReasonShown && !finding?.message.includes(record.reason) && (
          <Notice tone={tone}>{record.reason}</Notice>
        )}
        <PassageCard record={record} step={step} />
        <OutsideNotes record={record.index} />
        {isMapEvidence && <RecordMap record={record} />}
        <RecordLineage record={record} step={step} withheld={withheld} recomputed={slots.recomputed} />
        {step?.recipe && <RecipeSection view={step.recipe} />}
        {!isMapEvidence && <RecordMap record={record} />}
        {record.history.length > 1 && <RecordHistory history={record.history} shown={shownStep} onShow={onShowStep} />}
        <details>
          <summary className="muted">In words</summary>
          <div className="stack tight">
            {narrative.map((sentence, at) => (
              <p key={at}>
                <Text>{sentence}</Text>
              </p>
            ))}
          </div>
        </details>
      </div>
      {slots.conclusionPanel}
    </>
  );
}
