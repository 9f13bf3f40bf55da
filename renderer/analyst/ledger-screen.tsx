import { useState, type ReactElement, type ReactNode } from 'react';
import { useRequest } from '../bridge/use-request.js';
import { Button, ErrorNotice, Icon, Notice, Page, ProgressBar, Text } from '../ui/index.js';
import { correctionOf, emptyCorrection } from './correct-form.js';
import { CorrectTab } from './correct-tab.js';
import { CoverageTab } from './coverage-tab.js';
import { ExceptionsTab } from './exceptions-tab.js';
import { ExportTab } from './export-tab.js';
import { ExtractTab } from './extract/extract-tab.js';
import { GapsTab } from './gaps-tab.js';
import { RunsCard } from './history/runs-card.js';
import { SourcesCard } from './history/sources-card.js';
import { ImportTab } from './import-tab.js';
import { JobTab } from './jobs/job-tab.js';
import { SaveAsJob, type Stamp } from './jobs/save-as-job.js';
import type { Announce, Ledger, LedgerStatus, Step } from './ledger.js';
import { RecordsTab } from './records-tab.js';
import { EMPTY_FORM } from './stamp-form.js';
import { StampTab } from './stamp-tab.js';
import { StepTabs, type StepTab } from './step-tabs.js';
import { useForm } from './use-form.js';

export function LedgerScreen({ ledger, onClose }: { ledger: Ledger; onClose: () => void }): ReactElement {
  const [step, setStep] = useState<Step>('coverage');
  const [news, setNews] = useState<{ what: string; warnings: readonly string[] }>();
  const [unsaved, setUnsaved] = useState<Stamp>();
  const correctForm = useForm(emptyCorrection('backfill'));
  const stampForm = useForm(EMPTY_FORM);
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
    if (!['gaps', 'history', 'exceptions'].includes(step)) setStep('coverage');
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
  const newsOn = (id: Step): ReactNode => (
    <div role="status" hidden={!news}>
      {news && id === step && (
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

  const jobOffer = unsaved && (
    <SaveAsJob
      stamp={unsaved}
      onSaved={(what) => {
        setUnsaved(undefined);
        setNews({ what, warnings: [] });
      }}
    />
  );

  // A step that has a form stays mounted, so that it survives a look at another.
  const steps: StepTab[] = [
    {
      id: 'coverage',
      group: 'The ledger',
      label: 'Coverage',
      content: (
        <Page title="Coverage" lead="What an auditor’s check would say of this ledger today.">
          {newsOn('coverage')}
          {step === 'coverage' && jobOffer}
          {withStatus((status) => (
            <CoverageTab ledger={ledger} status={status} onGo={go} />
          ))}
        </Page>
      ),
    },
    { id: 'records', label: 'List of records', content: step === 'records' && <RecordsTab ledger={ledger} /> },
    {
      id: 'history',
      label: 'Runs and sources',
      content: step === 'history' && (
        <Page
          title="Runs and sources"
          lead="A mistake is taken back in the open: the auditor sees it, with your reason."
        >
          {newsOn('history')}
          <RunsCard key={`runs ${changes}`} ledger={ledger} onChanged={changed} />
          <SourcesCard key={`sources ${changes}`} ledger={ledger} onChanged={changed} />
        </Page>
      ),
    },
    {
      id: 'stamp',
      group: 'Add',
      label: 'Add records',
      content: (
        <StampTab
          ledger={ledger}
          state={stampForm}
          onStamped={(what, stamp) => {
            setUnsaved(stamp);
            changed(what);
          }}
        />
      ),
    },
    {
      id: 'extract',
      label: 'From a document',
      content: (
        <ExtractTab
          onTaken={(taken) => {
            stampForm.change(taken);
            go('stamp');
          }}
        />
      ),
    },
    {
      id: 'job',
      label: 'Repeat a job',
      content: (
        <JobTab key={String(unsaved === undefined)} ledger={ledger} isShown={step === 'job'} onChanged={changed}>
          {newsOn('job')}
          {step === 'job' && jobOffer}
        </JobTab>
      ),
    },
    { id: 'import', label: 'Import from a pipeline', content: <ImportTab ledger={ledger} onChanged={changed} /> },
    {
      id: 'correct',
      group: 'Mend',
      label: 'Correct',
      content: <CorrectTab ledger={ledger} state={correctForm} status={status} onChanged={changed} />,
    },
    {
      id: 'gaps',
      label: 'Quarantine and gaps',
      count: status?.records.quarantined || undefined,
      content: (
        <Page
          title="Quarantine and gaps"
          lead="Nothing is ever deleted. A gap is either mended by a later entry, or declared with its reason."
        >
          {newsOn('gaps')}
          {withStatus((status) => (
            <GapsTab
              ledger={ledger}
              status={status}
              onChanged={changed}
              onCorrect={(group) => {
                correctForm.setForm(() => correctionOf(group, status));
                go('correct');
              }}
            />
          ))}
        </Page>
      ),
    },
    {
      id: 'exceptions',
      label: 'Auditor’s exceptions',
      content: (
        <ExceptionsTab ledger={ledger} isShown={step === 'exceptions'} onChanged={changed}>
          {newsOn('exceptions')}
        </ExceptionsTab>
      ),
    },
    {
      id: 'export',
      group: 'Send',
      label: 'Export and sign',
      content: <ExportTab key={changes} ledger={ledger} status={status} />,
    },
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
      <StepTabs steps={steps} selected={step} onSelect={go} />
    </div>
  );
}
