import { useState, type FormEvent, type ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import type { Stratifier } from '../../core/verifier/sampling/views.js';
import { useEngagement } from '../app/engagement.js';
import { call, type Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { pastedIds } from '../evidence/pasted-ids.js';
import { useIdentity } from '../identity/identity.js';
import { LateReasonField, useIsLate } from '../reviews/signing-dialog.js';
import { Button, Card, Checkbox, ErrorNotice, SelectField, TextField } from '../ui/index.js';
import { useSettled } from '../ui/use-settled.js';
import { subsetsOf } from './subsets.js';

interface PlanFormProps {
  readonly populations: Output<'sampling.populations'>;
  readonly isCompared: boolean;
}

const RATE_LABELS = { confidence: 'Confidence %', tolerable: 'Tolerable %', expected: 'Expected %' } as const;
type Rate = keyof typeof RATE_LABELS;

const STRATA = [
  { value: 'none', label: 'None' },
  { value: 'status', label: 'By status' },
  { value: 'source', label: 'By source' },
  { value: 'value', label: 'By value' },
] as const;

export function PlanForm({ populations, isCompared }: PlanFormProps): ReactElement {
  const { total } = populations;
  const isLate = useIsLate();
  const { id, summary } = useEngagement();
  const { ensureIdentity } = useIdentity();
  const action = useAction();
  const [typed, setTyped] = useState<Record<Rate, string>>({ confidence: '95', tolerable: '5', expected: '0' });
  const [finite, setFinite] = useState(false);
  const [chosen, setChosen] = useState('');
  const [strata, setStrata] = useState<Stratifier | 'none'>('none');
  const [keyText, setKeyText] = useState('');
  const [ownSize, setOwnSize] = useState<string>();
  const [seed, setSeed] = useState('');
  const [lateReason, setLateReason] = useState('');

  const subsets = subsetsOf(populations, summary.records, isCompared);
  const subset = subsets.find(({ label }) => label === chosen) ?? subsets[0];
  const settledKeys = useSettled(keyText);
  const scope = { ...subset.scope, keyIds: pastedIds(settledKeys) };
  const counted = useRequest('sampling.count', scope, { live: !!scope.changed });
  const population = counted.data ?? total;
  const isCounted = !counted.loading && !counted.error && settledKeys === keyText;
  const rate = (name: Rate): number => Number.parseFloat(typed[name]);
  const rates = { confidence: rate('confidence'), tolerable: rate('tolerable'), expected: rate('expected') };
  const isFilled = Object.values(rates).every(Number.isFinite);
  const needed = useRequest(
    'sampling.size',
    isFilled ? { ...rates, population: finite ? population : undefined } : null,
    { live: false },
  );
  // A population smaller than the plan calls for is examined whole, and then only its own size can give the limit.
  const isCensus = needed.data !== undefined && needed.data > population;
  const planned = needed.data === undefined ? undefined : Math.min(needed.data, population);
  const size = ownSize ?? String(planned ?? '');

  const draw = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const plan = { ...rates, finite: finite || isCensus };
    const request = {
      engagement: id,
      size: Number(size),
      seed,
      scope,
      stratify: strata === 'none' ? undefined : strata,
      plan,
      lateReason,
    };
    if (await action.attempt(async () => (await ensureIdentity()) && call('sampling.draw', request))) setSeed('');
  };
  const sizeHint =
    planned === undefined
      ? undefined
      : isCensus
        ? `The plan calls for ${formatCount(needed.data!)}, so take all ${plural(population, 'record')}.`
        : `The plan calls for ${formatCount(planned)} of ${plural(population, 'record')}.`;
  const leftOut = [
    summary.records.total > total && `${plural(summary.records.total - total, 'row')} with a blank id`,
    summary.omitted + summary.omitted_declared > 0 && plural(summary.omitted + summary.omitted_declared, 'omitted id'),
  ].filter(Boolean);
  const isTooFew = planned !== undefined && Number(size) < planned;

  return (
    <Card title="Draw a sample">
      <form className="stack" onSubmit={draw}>
        <div className="sampling-subset">
          <SelectField
            label="Population"
            value={subset.label}
            options={subsets.map(({ label }) => label)}
            onChange={(label) => {
              setChosen(label);
              setOwnSize(undefined);
            }}
          />
          <SelectField label="Strata" value={strata} options={STRATA} onChange={setStrata} />
        </div>
        {strata !== 'none' && (
          <p className="muted small">Each stratum gets its share of the sample, rounded up, so none is left out.</p>
        )}
        <div className="sampling-fields">
          {(Object.keys(RATE_LABELS) as Rate[]).map((name) => (
            <TextField
              key={name}
              label={RATE_LABELS[name]}
              type="number"
              step="any"
              required
              value={typed[name]}
              onChange={(text) => {
                setTyped({ ...typed, [name]: text });
                setOwnSize(undefined);
              }}
            />
          ))}
        </div>
        <p className="muted small">
          Tolerable is the highest rate of wrong records that you would accept; expected is the rate that you think you
          will find.
        </p>
        <Checkbox label="Allow for the size of the population" checked={finite} onChange={setFinite} />
        <ErrorNotice error={needed.error} />
        <TextField
          label="Key items (optional)"
          multiline
          rows={1}
          value={keyText}
          onChange={setKeyText}
          error={counted.error?.message}
          hint="Ids that are all tested, beside those drawn. Type or paste them."
        />
        <TextField
          label="Sample size"
          type="number"
          min={1}
          max={population}
          required
          value={size}
          onChange={setOwnSize}
          hint={isTooFew ? `${sizeHint} Fewer may not support a conclusion.` : sizeHint}
        />
        {leftOut.length > 0 && <p className="muted small">Not in the population: {leftOut.join(' and ')}.</p>}
        <TextField
          label="Seed"
          required
          value={seed}
          onChange={setSeed}
          hint="Any text that the analyst could not have known, such as dice rolls. With the seal, it lets anyone draw the same sample."
        />
        {isLate && <LateReasonField value={lateReason} onChange={setLateReason} />}
        <ErrorNotice error={action.error} />
        <div className="row">
          <Button
            type="submit"
            variant="primary"
            icon="target"
            disabled={action.busy || needed.loading || !isCounted || !planned}
          >
            Draw and log
          </Button>
          <span className="muted small">Every draw stays in your review.</span>
        </div>
      </form>
    </Card>
  );
}
