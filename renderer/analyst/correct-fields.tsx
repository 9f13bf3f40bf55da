import type { ReactElement } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import type { TokenSummary } from '../../core/verifier/records/views.js';
import { FileField, SelectField, TextField } from '../ui/index.js';
import { ChoiceField } from './choice-field.js';
import { CORRECTIONS, type Correction, type CorrectionForm } from './correct-form.js';
import { MappingFile, type FileProps } from './stamp-files.js';
import { STAMP_LABELS as LABELS, type MappingForm } from './stamp-form.js';
import type { FormState } from './use-form.js';

type Props = FormState<CorrectionForm>;

export function BackfillFields({ text, tokens }: Props & { tokens: readonly TokenSummary[] }): ReactElement {
  const { labels } = CORRECTIONS.backfill;
  const transforms = new Set(tokens.filter(({ counts }) => counts.total > 0).map(({ transformId }) => transformId));
  return (
    <div className="analyst-fields">
      <SelectField
        label={labels.fromTransform}
        options={[
          { value: '', label: 'All' },
          ...Array.from(transforms, (value) => ({ value, label: `Those of ${visible(value)}` })),
        ]}
        {...text('fromTransform')}
      />
      <TextField
        mono
        label={labels.transform}
        hint="As name@version/step, with a new version."
        {...text('transform')}
      />
      <TextField
        label={labels.sourceRawColumn}
        hint="Only if the wrong column was read."
        {...text('sourceRawColumn')}
      />
    </div>
  );
}

export function ReconcileFields({ form, change, text }: Props): ReactElement {
  const { labels } = CORRECTIONS.reconcile;
  const asBefore = 'For a source that the ledger has not read before.';
  return (
    <div className="analyst-fields">
      <div className="analyst-span">
        <FileField
          kind="folder"
          label={labels.sources}
          hint="The pipeline’s archive. Files are matched by content, not by name."
          value={form.sources}
          onChange={(sources) => change({ sources })}
        />
      </div>
      <TextField label={labels.origin} hint="Where those files came from." {...text('origin')} />
      <TextField mono multiline rows={2} label={labels.transform} hint="One a line." {...text('transform')} />
      <TextField
        multiline
        rows={2}
        label={labels.sourceIdColumn}
        hint={`${asBefore} One a line.`}
        {...text('sourceIdColumns')}
      />
      <TextField label={labels.sourceRawColumn} hint={asBefore} {...text('sourceRawColumn')} />
    </div>
  );
}

interface MappingProps extends Props {
  readonly types: Readonly<Partial<Record<MappingForm['mappingType'], string>>>;
  readonly file: Omit<FileProps, 'choices' | 'onChange'>;
}

export function MappingFields({ form, change, text, types, file }: MappingProps): ReactElement {
  const { mappingType } = form;
  return (
    <>
      <ChoiceField
        label="Kind of mapping"
        options={types}
        value={mappingType}
        onChange={(mappingType) => change({ mappingType })}
      />
      {mappingType === 'table' && (
        <MappingFile {...file} choices={form.mapping} onChange={(mapping) => change({ mapping })} />
      )}
      {(mappingType === 'table' || mappingType === 'version') && (
        <div className="analyst-fields">
          <TextField
            mono
            label={LABELS.mappingVersion}
            hint={
              mappingType === 'table'
                ? 'By default it is made from the table’s name and content.'
                : 'Coverage lists those in use.'
            }
            {...text('mappingVersion')}
          />
        </div>
      )}
    </>
  );
}

export function ScopeFields({ text, correction }: Props & { correction: Correction }): ReactElement {
  return (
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
      {correction === 'backfill' ? (
        <TextField
          label={CORRECTIONS.backfill.labels.irrecoverable}
          hint="If given, records whose source is gone are declared irrecoverable."
          {...text('irrecoverable')}
        />
      ) : (
        <TextField
          label={LABELS.partial}
          hint="If a source has ids that are left out on purpose."
          {...text('partial')}
        />
      )}
    </div>
  );
}
