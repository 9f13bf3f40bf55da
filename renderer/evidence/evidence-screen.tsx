import './evidence.css';
import { useState, type ReactElement } from 'react';
import type { FindingRow } from '../../main/engine/handlers/bundle.js';
import { useEngagement } from '../app/engagement.js';
import { KeptScreen } from '../app/kept-screen.js';
import { useArrival } from '../app/navigation.js';
import { useRequest } from '../bridge/use-request.js';
import { Tabs } from '../ui/index.js';
import { EvidencePanes } from './evidence-panes.js';
import { FindingList } from './finding-list.js';
import { RecordList } from './record-list.js';
import { TokenList } from './token-list.js';

type List = 'records' | 'tokens' | 'findings';

export function EvidenceScreen(): ReactElement {
  const { summary, finished } = useEngagement();
  const [tab, setTab] = useState<List>('records');
  const [record, setRecord] = useState<number>();
  const [tokens, setTokens] = useState<readonly string[]>([]);
  const [finding, setFinding] = useState<FindingRow>();
  const tokenCount = useRequest('records.countTokens', { search: '' }).data?.total;

  useArrival(({ list }) => {
    if (list === 'search') setTab('records');
    else if (list !== 'sources' && list !== 'mappings') setTab(list);
  });

  const tabs = [
    { id: 'records', label: 'Records', count: finished ? summary.records.total : undefined },
    { id: 'tokens', label: 'Tokens', count: finished ? tokenCount : undefined },
    { id: 'findings', label: 'Findings', count: finished ? summary.errors + summary.warnings : undefined },
  ] as const;
  const list = (
    <Tabs label="Lists" tabs={tabs} selected={tab} onSelect={setTab}>
      <KeptScreen shown={tab === 'records'}>
        <RecordList onChoose={setRecord} />
      </KeptScreen>
      <KeptScreen shown={tab === 'tokens'}>
        <TokenList chosen={tokens} onChoose={setTokens} />
      </KeptScreen>
      <KeptScreen shown={tab === 'findings'}>
        <FindingList onChoose={setFinding} />
      </KeptScreen>
    </Tabs>
  );
  return (
    <>
      <h1 className="sr-only">Evidence</h1>
      <EvidencePanes list={list} choice={{ records: { record }, tokens: { tokens }, findings: { finding } }[tab]} />
    </>
  );
}
