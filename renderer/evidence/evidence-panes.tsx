// The three panes. This is where a subject is tied to the evidence on screen, which sign-off waits for.
import { useContext, useState, type ReactElement, type ReactNode } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import type { Subject } from '../../core/verifier/review/views.js';
import type { FindingRow } from '../../main/engine/handlers/bundle.js';
import { ON_EVIDENCE, ON_ITEM, useCommandsWait } from '../app/commands.js';
import { IsShown } from '../bridge/revision.js';
import { useRequest } from '../bridge/use-request.js';
import { BulkPanel } from '../conclusions/bulk-panel.js';
import { ConclusionPanel } from '../conclusions/conclusion-panel.js';
import { RecomputeAction } from '../recompute/recompute-action.js';
import { Button, EmptyState, ErrorNotice, Panes, classes } from '../ui/index.js';
import { targetKey, type Region, type ShownSource, type SourceTarget } from '../viewers/source-target.js';
import { SourceViewer } from '../viewers/source-viewer.js';
import type { DetailSlots } from './detail-slots.js';
import { FindingDetailPane } from './finding-detail.js';
import { RecordDetailPane } from './record-detail.js';
import { claimKey, claimOfStep, claimOfToken, currentStep, targetOfStep, targetOfToken } from './targets.js';
import { TokenDetailPane } from './token-detail.js';

interface Choice {
  readonly record?: number;
  readonly tokens?: readonly string[];
  readonly finding?: FindingRow;
}

const WITHHELD_PROMPT = 'Say where you saw the withheld source, then press Enter.';

/** Why the subject cannot be signed off yet; undefined if it can. A gap may have no source to wait for. */
function obstacle(
  evidence: SourceTarget | null,
  shown: ShownSource | null,
  recomputed: boolean | undefined,
): string | undefined {
  if (recomputed === false) return 'The token did not match when you recomputed it.';
  if (!evidence) return undefined;
  if (shown?.key !== targetKey(evidence)) return '';
  return shown.bytes || shown.state === 'withheld'
    ? undefined
    : 'Its source cannot be shown, so it cannot be signed off.';
}

/** State that belongs to one subject, and is dropped with it. */
function useStateFor<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const [state, setState] = useState<{ key: string; value?: Value }>({ key });
  if (state.key !== key) setState({ key });
  return [state.key === key ? state.value : undefined, (value) => setState({ key, value })];
}

export function EvidencePanes({ list, choice }: { list: ReactNode; choice: Choice }): ReactElement {
  const isShown = useContext(IsShown);
  const { finding, tokens = [] } = choice;
  const index = choice.record ?? finding?.record;
  const recordRequest = useRequest('records.detail', index === undefined ? null : { index });
  const tokenRequest = useRequest('records.token', tokens.length === 1 ? { token: tokens[0] } : null);
  const sourceRequest = useRequest(
    'records.source',
    index === undefined && finding?.source ? { address: finding.source } : null,
  );
  const omittedRequest = useRequest(
    'bundle.whereOmitted',
    finding?.code === 'omitted' && finding.id ? { id: finding.id, message: finding.message } : null,
    { live: false },
  );
  const [record, token] = [recordRequest.data?.record, tokenRequest.data];
  const isStale = record?.index !== index || (tokens.length === 1 && token?.token !== tokens[0]);

  const subject: Subject | undefined = record ? { type: 'entry', seq: record.seq } : token?.subject;
  const subjectKey = JSON.stringify(subject ?? null);
  const [earlierSeq, showEarlier] = useStateFor<number>(subjectKey);
  const [draft, setDraft] = useStateFor<Region>(subjectKey);
  const [shown, setShown] = useState<ShownSource | null>(null);
  const [outcomes, setOutcomes] = useState<ReadonlyMap<string, boolean>>(new Map());

  const step = record && currentStep(record);
  const earlier = record?.history.find(({ seq, current }) => seq === earlierSeq && !current);
  const evidence = token ? (targetOfStep(token.example) ?? targetOfToken(token)) : targetOfStep(step);
  const target = earlier ? targetOfStep(earlier) : (evidence ?? sourceRequest.data ?? omittedRequest.data ?? null);
  const claim = token ? claimOfToken(token) : claimOfStep(step);
  const recomputed = claim && outcomes.get(claimKey(claim));
  const waitingFor = earlier
    ? 'An earlier source is on screen. Go back to the current one to sign off.'
    : obstacle(evidence, shown, recomputed);

  const on = useRequest('conclusions.on', subject ? { subject } : null).data;
  const standing = JSON.stringify(on?.subject) === subjectKey ? on!.conclusions.filter((each) => each.standing) : [];
  const regions = standing.flatMap(({ box }) => (box && box.source === target?.source.address ? [box] : []));

  const slots: DetailSlots = {
    finding,
    recomputed,
    recomputeAction: claim && (
      <RecomputeAction
        claim={claim}
        bytes={evidence && shown?.key === targetKey(evidence) ? shown.bytes : null}
        onResult={(checked, matches) => setOutcomes((known) => new Map(known).set(claimKey(checked), matches))}
      />
    ),
    conclusionPanel: subject && (
      <div className="detail-footer">
        <ConclusionPanel
          subject={subject}
          noun={record ? 'record' : 'token'}
          ready={!isStale && waitingFor === undefined}
          waitingFor={waitingFor}
          signOffPrompt={shown?.state === 'withheld' ? WITHHELD_PROMPT : undefined}
          box={draft && evidence ? { source: evidence.source.address, ...draft } : undefined}
          onConcluded={() => setDraft(undefined)}
        />
      </div>
    ),
  };

  function detail(): ReactNode {
    const error = recordRequest.error ?? tokenRequest.error;
    if (error)
      return (
        <div className="pane-body">
          <ErrorNotice error={error} />
        </div>
      );
    if (recordRequest.data) {
      return (
        <RecordDetailPane
          detail={recordRequest.data}
          shownStep={earlier ?? step}
          onShowStep={({ seq }) => showEarlier(seq)}
          {...slots}
        />
      );
    }
    if (token) return <TokenDetailPane detail={token} {...slots} />;
    if (isStale) return null;
    if (finding) return <FindingDetailPane finding={finding} />;
    if (tokens.length === 0)
      return (
        <EmptyState icon="left" title="Nothing is selected">
          Choose an item in the list to see where it came from.
        </EmptyState>
      );
    return (
      <>
        <div className="detail-header">
          <h2>{plural(tokens.length, 'token')} chosen</h2>
        </div>
        <div className="pane-body">
          <BulkPanel many={{ tokens }} />
        </div>
      </>
    );
  }

  const isWaiting = isStale && !recordRequest.error && !tokenRequest.error;
  useCommandsWait(isWaiting, ON_ITEM);
  useCommandsWait(waitingFor === '', ON_EVIDENCE);
  return (
    <Panes id="evidence" sizes={[300, 372]}>
      {list}
      <section className={classes('pane', isWaiting && 'is-stale')} aria-label="Selected item" inert={isWaiting}>
        <IsShown value={isShown && !isStale}>{detail()}</IsShown>
      </section>
      <section className="pane" aria-label="Source">
        {earlier && (
          <div className="earlier-banner spread tone-warn">
            <span>This is the source of an earlier row.</span>
            <Button small onClick={() => showEarlier(undefined)}>
              Back to the current one
            </Button>
          </div>
        )}
        <div className="pane">
          <SourceViewer
            target={target}
            onShown={setShown}
            regions={regions}
            region={earlier ? null : draft}
            onRegion={subject && !earlier ? (region) => setDraft(region ?? undefined) : undefined}
          />
        </div>
      </section>
    </Panes>
  );
}
