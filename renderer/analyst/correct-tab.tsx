// Stamping records again from their sources: backfill and reconcile.
import type { ReactElement } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import { call } from '../bridge/call.js';
import { Card, Checkbox, Page, SelectField, TextField } from '../ui/index.js';
import { ChoiceField } from './choice-field.js';
import {
  CORRECTIONS,
  backfillOptions,
  emptyCorrection,
  lackingInCorrection,
  reconcileOptions,
  transformsInUse,
  type CorrectionForm,
} from './correct-form.js';
import type { Announce, Ledger, LedgerStatus } from './ledger.js';
import { OriginFields } from './origin-fields.js';
import { MappingFields } from './recipe/mapping-fields.js';
import { ColumnFields, PdfRows, SourceFile, SourceFolder, usePdfRows } from './recipe/source-fields.js';
import { sourceColumns } from './recipe/source-form.js';
import { StepFields } from './recipe/step-fields.js';
import { NO_STEPS } from './recipe/steps-form.js';
import { Rehearsal } from './rehearsal/rehearsal.js';
import { partOf, type FormState } from './use-form.js';
import { LABELS } from './words.js';

interface Props {
  readonly ledger: Ledger;
  readonly state: FormState<CorrectionForm>;
  readonly status: LedgerStatus | undefined;
  readonly onChanged: Announce;
}

function TransformFields({ form, text, status }: FormState<CorrectionForm> & Pick<Props, 'status'>): ReactElement {
  const { correction } = form;
  const inUse = transformsInUse(status);
  const hints = {
    backfill: 'As name@version/step. If only the mapping was wrong, give the old one again.',
    unstamped: 'As name@version/step.',
    reconcile: 'One a line.',
  };
  return (
    <div className="analyst-fields two">
      {correction === 'backfill' && (
        <SelectField
          label={CORRECTIONS.backfill.labels.fromTransform}
          options={[
            { value: '', label: 'All' },
            ...inUse.map((value) => ({ value, label: `Those of ${visible(value)}` })),
          ]}
          {...text('fromTransform')}
        />
      )}
      <TextField
        mono
        multiline={correction === 'reconcile'}
        label={CORRECTIONS[correction].labels.transform}
        hint={hints[correction]}
        {...text('transform')}
      />
    </div>
  );
}

function SourceFields(state: FormState<CorrectionForm>): ReactElement {
  const { form, change, text } = state;
  const source = { state: partOf(state, 'source'), columns: sourceColumns(form.source), none: 'As before' };
  const pdfRows = usePdfRows(form.source, source.columns);
  if (form.correction === 'backfill') {
    return (
      <div className="analyst-fields">
        <ColumnFields {...source} />
      </div>
    );
  }
  const hint =
    form.correction === 'reconcile'
      ? 'The pipeline’s archive. Files are matched by content, not by name.'
      : 'Of the files that have an id, the last by name is taken.';
  return (
    <>
      {form.correction === 'unstamped' && (
        <Checkbox
          label="It is a folder of files"
          checked={form.isFolder}
          onChange={(isFolder) => change({ isFolder, source: {} })}
        />
      )}
      {form.isFolder ? (
        <SourceFolder {...source} hint={hint} />
      ) : (
        <SourceFile {...source} hint="The file that the live values came from." />
      )}
      <PdfRows request={pdfRows} columns={source.columns} />
      <OriginFields text={text} />
    </>
  );
}

export function CorrectTab({ ledger, state, status, onChanged }: Props): ReactElement {
  const { form, setForm, change, text } = state;
  const { correction, replacesSteps } = form;
  const { explanation, labels, mappingTypes, ifNothing } = CORRECTIONS[correction];
  const { backfill, unstamped, reconcile } = CORRECTIONS;

  return (
    <>
      <Page
        className="analyst-narrow"
        title="Correct"
        lead="Records are worked out again from their sources. The old rows stay, as history."
      >
        <Card title="1. What went wrong">
          <ChoiceField
            label="What went wrong"
            options={{ backfill: backfill.title, unstamped: unstamped.title, reconcile: reconcile.title }}
            value={correction}
            onChange={(next) => setForm(() => emptyCorrection(next))}
          />
          <p className="muted">{explanation}</p>
          <TransformFields {...state} status={status} />
        </Card>
        <Card title="2. The mapping">
          <MappingFields
            state={partOf(state, 'mapping')}
            types={mappingTypes}
            source={form.source.file && form.source}
          />
        </Card>
        <Card title="3. The source">
          <SourceFields {...state} />
          {correction === 'backfill' && (
            <Checkbox
              label="Give the steps and the blanks anew, in place of the old ones"
              checked={replacesSteps}
              onChange={(replacesSteps) => change({ replacesSteps, steps: NO_STEPS })}
            />
          )}
          {(correction !== 'backfill' || replacesSteps) && <StepFields {...partOf(state, 'steps')} />}
        </Card>
        <Card title="4. Optional details">
          <div className="analyst-fields">
            <TextField
              label={LABELS.dataset}
              placeholder="parcels"
              hint="Only its records are corrected."
              {...text('dataset')}
            />
            <TextField
              label={LABELS.field}
              placeholder="zoning_code"
              hint="Only its values are corrected."
              {...text('field')}
            />
            {correction !== 'reconcile' && (
              <TextField
                label={backfill.labels.irrecoverable}
                hint="If given, records whose source is gone are declared irrecoverable."
                {...text('irrecoverable')}
              />
            )}
            {correction !== 'backfill' && (
              <TextField
                label={LABELS.partial}
                hint="If a source has ids that are left out on purpose."
                {...text('partial')}
              />
            )}
          </div>
        </Card>
      </Page>
      <Rehearsal
        key={correction}
        verb="Re-stamp"
        labels={labels}
        ifNothing={ifNothing}
        lacking={lackingInCorrection(form)}
        ingest={({ dryRun }, options) =>
          correction === 'reconcile'
            ? call('analyst.reconcile', { ledger: ledger.id, options: reconcileOptions(form), dryRun }, options)
            : call('analyst.backfill', { ledger: ledger.id, options: backfillOptions(form), dryRun }, options)
        }
        onDone={(news) => {
          setForm(() => emptyCorrection(correction));
          onChanged(news);
        }}
      />
    </>
  );
}
