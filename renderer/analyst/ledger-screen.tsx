import { useState, type ReactElement, type ReactNode } from 'react';
import { useRequest } from '../bridge/use-request.js';
import { Button, ErrorNotice, Icon, Notice, Page, ProgressBar, Tabs, Text } from '../ui/index.js';
import { CorrectTab } from './correct-tab.js';
import { CoverageTab } from './coverage-tab.js';
import { ExportTab } from './export-tab.js';
import { GapsTab } from './gaps-tab.js';
import { ImportTab } from './import-tab.js';
import type { Announce, Ledger, LedgerStatus } from './ledger.js';
import { StampTab } from './stamp-tab.js';

export type Step = 'coverage' | 'stamp' | 'import' | 'correct' | 'gaps' | 'export';

export function LedgerScreen({ ledger, onClose }: { ledger: Ledger; onClose: () => void }): ReactElement {
  const [step, setStep] = useState<Step>('coverage');
  const [news, setNews] = useState<{ what: string; warnings: readonly string[] }>();
  const [changes, setChanges] = useState(0);
  const [isChecking, setChecking] = useState(true);
  const request = useRequest('analyst.status', isChecking ? { ledger: ledger.id } : null, { live: false });
  const status = request.loading ? undefined : request.data;

  const go = (next: Step): void => {
    setNews(undefined);
    setStep(next);
  };
  const check = (): void => {
    setChecking(true);
    request.reload();
  };
  const changed: Announce = (what, warnings = []) => {
    setNews({ what, warnings });
    setChanges((count) => count + 1);
    if (step !== 'gaps') setStep('coverage');
    check();
  };
  const withStatus = (draw: (status: LedgerStatus) => ReactNode): ReactNode => {
    if (status) return draw(status);
    if (request.loading) return <ProgressBar progress={request.progress} onCancel={() => setChecking(false)} />;
    return (
      <>
        <ErrorNotice error={request.error} />
        <div>
          <Button icon="refresh" onClick={check}>
            Check the ledger
          </Button>
        </div>
      </>
    );
  };
  const newsNotice = (
    <div role="status" hidden={!news}>
      {news && (
        <div className="stack tight">
          <Notice tone="good">{news.what}</Notice>
          {news.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
        </div>
      )}
    </div>
  );

  // Every step stays mounted, so that a half-filled form survives a look at another.
  const steps: { id: Step; label: string; count?: number; content: ReactNode }[] = [
    {
      id: 'coverage',
      label: 'Coverage',
      content: (
        <Page title="Coverage" lead="What an auditor’s check would say of this ledger today.">
          {newsNotice}
          {withStatus((status) => (
            <CoverageTab ledger={ledger} status={status} onGo={go} />
          ))}
        </Page>
      ),
    },
    { id: 'stamp', label: 'Add records', content: <StampTab ledger={ledger} onChanged={changed} /> },
    { id: 'import', label: 'Import from a pipeline', content: <ImportTab ledger={ledger} onChanged={changed} /> },
    { id: 'correct', label: 'Correct', content: <CorrectTab ledger={ledger} status={status} onChanged={changed} /> },
    {
      id: 'gaps',
      label: 'Quarantine and gaps',
      count: status?.records.quarantined || undefined,
      content: (
        <Page
          title="Quarantine and gaps"
          lead="Nothing is ever deleted. A gap is either mended by a later entry, or declared with its reason."
        >
          {newsNotice}
          {withStatus((status) => (
            <GapsTab ledger={ledger} status={status} onChanged={changed} />
          ))}
        </Page>
      ),
    },
    { id: 'export', label: 'Export and sign', content: <ExportTab key={changes} ledger={ledger} status={status} /> },
  ];

  return (
    <div className="analyst">
      <div className="analyst-bar row">
        <Icon name="folder" />
        <strong>
          <Text>{ledger.name}</Text>
        </strong>
        <span className="muted small ellipsis grow">
          <Text>{ledger.path}</Text>
        </span>
        <Button small onClick={onClose}>
          Close the ledger
        </Button>
      </div>
      <Tabs label="Ledger" tabs={steps} selected={step} onSelect={go}>
        {steps.map(({ id, content }) => (
          <div key={id} className="analyst-step" hidden={id !== step}>
            {content}
          </div>
        ))}
      </Tabs>
    </div>
  );
}
