import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import type { Source } from '../../core/format/log/shared-entries.js';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { sourceSubject } from '../../core/verifier/portable/conclusions.js';
import { useArrival, useNavigation, type Destination } from '../app/navigation.js';
import { call, type Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { ConclusionFooter } from '../claims/conclusion-footer.js';
import {
  Badge,
  EmptyState,
  ErrorNotice,
  Facts,
  Hash,
  Loaded,
  Panes,
  SearchBox,
  Text,
  VirtualList,
  shortHash,
} from '../ui/index.js';
import { useSettled } from '../ui/use-settled.js';
import { SourceViewer } from '../viewers/source-viewer.js';

const ROLES = { document: 'Document', mapping: 'Mapping table', attachment: 'Attachment' };
const STATES = {
  intact: { tone: 'good', icon: 'check', children: 'Intact' },
  missing: { tone: 'bad', icon: 'cross', children: 'Missing' },
  altered: { tone: 'bad', icon: 'cross', children: 'Altered' },
} as const;

function Row({ source: { name, role, origin } }: { source: Source }): ReactElement {
  return (
    <div className="list-row">
      <strong className="ellipsis">
        <Text>{name}</Text>
      </strong>
      <div className="spread list-row-detail">
        <span className="muted small ellipsis">
          {ROLES[role]}
          {origin && (
            <>
              {' '}
              · <Text>{origin}</Text>
            </>
          )}
        </span>
        {role === 'document' && !origin && (
          <Badge tone="warn" icon="warning">
            No origin
          </Badge>
        )}
      </div>
    </div>
  );
}

function Detail({ detail: { source, state, tokens, tokenCount } }: { detail: Output<'records.source'> }): ReactElement {
  const { showToken } = useNavigation();
  return (
    <>
      <div className="detail-header spread">
        <h2>
          <Text>{source.name}</Text>
        </h2>
        <Badge {...STATES[state]} />
      </div>
      <div className="pane-body stack" tabIndex={0}>
        <Facts
          items={[
            ['Role', ROLES[source.role]],
            ['Size', plural(source.size, 'byte')],
            ['Address', <Hash full value={source.address} label="address" />],
          ]}
        />
        <h3>As the analyst declared it</h3>
        <Facts
          items={[
            ['Origin', source.origin || 'None given'],
            ['Retrieved', formatInstant(source.retrieved_at)],
            ['By', source.retrieved_by || 'Not said'],
          ]}
        />
        <p className="muted small">
          Tieout cannot prove that the publisher issued this file. To be sure, get it from the origin yourself and
          compare its SHA-256 with the address.
        </p>
        {tokenCount > 0 && <h3>{plural(tokenCount, 'token')} made from it</h3>}
        {tokens.map(({ token, counts, transformId }) => (
          <div key={token}>
            <button type="button" className="link mono" onClick={() => showToken(token)}>
              {shortHash(token)}
            </button>
            <div className="muted small">
              {plural(counts.total, 'record')}, by <Text>{transformId}</Text>
            </div>
          </div>
        ))}
      </div>
      <ConclusionFooter subject={sourceSubject(source.address)} noun="source" />
    </>
  );
}

export function SourcesScreen(): ReactElement {
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<{ position: number; address: string }>();
  const search = useSettled(typed);
  const locating = useAction();
  const counted = useRequest('records.countSources', { search }, { live: false });
  const detail = useRequest('records.source', chosen ? { address: chosen.address } : null, { live: false });
  const [wanted, setWanted] = useState<Extract<Destination, { list: 'sources' }>>();

  useArrival((destination) => {
    if (destination.list !== 'sources') return;
    setTyped('');
    setWanted(destination);
  });
  const locate = useEffectEvent((isLatest: () => boolean) =>
    locating
      .run('records.locateSource', { search, address: wanted?.address })
      .then((found) => isLatest() && setChosen(found)),
  );
  useEffect(() => {
    let isLatest = true;
    void locate(() => isLatest);
    return () => void (isLatest = false);
  }, [search, wanted]);

  return (
    <Panes id="sources" sizes={[300, 340]}>
      <>
        <div className="pane-header">
          <h1 className="pane-title">Sources</h1>
        </div>
        <div className="list-controls stack tight">
          <SearchBox label="Search by name or origin" value={typed} onChange={setTyped} />
          <ErrorNotice error={locating.error} />
        </div>
        <Loaded request={counted}>
          {(count) => (
            <>
              <VirtualList
                label="Sources"
                count={count}
                rowHeight={52}
                sourceKey={search}
                load={(offset, limit) => call('records.sources', { search, offset, limit })}
                renderRow={(source) => <Row source={source} />}
                selected={chosen?.position}
                onSelect={(position, { address }) => setChosen({ position, address })}
                empty={<EmptyState icon="document" title={search ? 'No source matches' : 'No source is enclosed'} />}
              />
              <div className="list-footer row muted small">{plural(count, 'source')}</div>
            </>
          )}
        </Loaded>
      </>
      <Loaded request={detail}>{(data) => <Detail detail={data} />}</Loaded>
      <SourceViewer
        target={
          detail.data ? { ...detail.data, ...(wanted?.address === detail.data.source.address && wanted.at) } : null
        }
      />
    </Panes>
  );
}
