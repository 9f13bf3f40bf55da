// Two ways to stamp records again from the ledger's own copies of their sources: backfill and reconcile.
import { useState, type ReactElement } from 'react';
import { call } from '../bridge/call.js';
import { Card, Page } from '../ui/index.js';
import { ChoiceField } from './choice-field.js';
import { BackfillFields, MappingFields, ReconcileFields, ScopeFields } from './correct-fields.js';
import { CORRECTIONS, EMPTY_CORRECTION, backfillOptions, reconcileOptions, type Correction } from './correct-form.js';
import { filled, type Announce, type Ledger, type LedgerStatus } from './ledger.js';
import { Rehearsal } from './rehearsal.js';
import { usePreview } from './stamp-files.js';
import { lackingInMapping, mappingColumns } from './stamp-form.js';
import { useForm } from './use-form.js';

interface Props {
  readonly ledger: Ledger;
  readonly status: LedgerStatus | undefined;
  readonly onChanged: Announce;
}

export function CorrectTab({ ledger, status, onChanged }: Props): ReactElement {
  const [correction, setCorrection] = useState<Correction>('backfill');
  const state = useForm(EMPTY_CORRECTION);
  const { form, setForm } = state;
  const { explanation, labels, mappingTypes, ifNothing } = CORRECTIONS[correction];
  const file = usePreview(form.mapping, form.mappingType === 'table', true);
  const mapping = { ...file, columns: mappingColumns(form.mapping, file.preview) };
  const lacksTransform = correction === 'backfill' && !filled(form.transform);

  return (
    <>
      <Page
        className="analyst-narrow"
        title="Correct"
        lead="Records are worked out again from their archived sources. The old rows stay, as history."
      >
        <Card title="1. What went wrong">
          <ChoiceField
            label="What went wrong"
            options={{ backfill: CORRECTIONS.backfill.title, reconcile: CORRECTIONS.reconcile.title }}
            value={correction}
            onChange={(next) => {
              setCorrection(next);
              setForm(EMPTY_CORRECTION);
            }}
          />
          <p className="muted">{explanation}</p>
          {correction === 'backfill' ? (
            <BackfillFields {...state} tokens={status?.tokens ?? []} />
          ) : (
            <ReconcileFields {...state} />
          )}
        </Card>
        <Card title="2. The mapping">
          <MappingFields {...state} types={mappingTypes} file={mapping} />
        </Card>
        <Card title="3. Optional details">
          <ScopeFields {...state} correction={correction} />
        </Card>
      </Page>
      <Rehearsal
        key={correction}
        verb="Re-stamp"
        labels={labels}
        ifNothing={ifNothing}
        lacking={lacksTransform ? 'Enter the new transform.' : lackingInMapping(form, mapping)}
        ingest={(dryRun, options) =>
          correction === 'backfill'
            ? call('analyst.backfill', { ledger: ledger.id, options: backfillOptions(form, mapping), dryRun }, options)
            : call(
                'analyst.reconcile',
                { ledger: ledger.id, options: reconcileOptions(form, mapping), dryRun },
                options,
              )
        }
        onDone={(news) => {
          setForm(EMPTY_CORRECTION);
          onChanged(news);
        }}
      />
    </>
  );
}
