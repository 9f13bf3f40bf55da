// The first rows of the source as they will be read: each cell, what each step makes of it, and its value.
import type { ReactElement } from 'react';
import type { StepResult } from '../../../core/sources/portable/step-words.js';
import type { Input, Output } from '../../bridge/call.js';
import { useRequest } from '../../bridge/use-request.js';
import { ErrorNotice } from '../../ui/index.js';
import { worded } from '../words.js';
import type { Options } from './file-choices.js';
import { stepTitle } from './step-fields.js';
import { TablePreview } from './table-preview.js';

export type SourceCells = Input<'analyst.trails'>['rows'];
type Trail = Output<'analyst.trails'>[number];

const after = (result: StepResult | undefined): string =>
  result ? (result.result ?? '(this step cannot take it)') : '';

function valueOf({ code: { value, cell, isNull, steps } }: Trail): string {
  if (value !== null) return value;
  const code = steps.length > 0 ? steps.at(-1)!.result : isNull ? '' : cell;
  return `(quarantined: ${code === null ? 'a step fails' : code.trim() === '' ? 'blank' : 'not in the mapping'})`;
}

export function TrailTable({ rows, options }: { rows: SourceCells; options: Options }): ReactElement {
  const request = useRequest('analyst.trails', { rows, options }, { live: false });
  const { data: trails } = request;
  if (request.error || trails?.length !== rows.length) return <ErrorNotice error={worded(request).error} />;
  // While the next answer is on its way, the last one is shown under its own steps.
  const longest = (lists: readonly (readonly StepResult[])[]): string[] =>
    lists.reduce((one, other) => (other.length > one.length ? other : one), []).map(({ step }) => step);
  const idSteps = longest(trails.flatMap((trail) => trail.idSteps));
  const rawSteps = longest(trails.map(({ code }) => code.steps));
  const between = options.thenMappings ?? [];
  const columns = [
    'Source’s id',
    ...idSteps.map((step) => `→ ${stepTitle(step)}`),
    'Source’s code',
    ...rawSteps.map((step) => `→ ${stepTitle(step)}`),
    ...between.map((_, at) => `→ Table ${at + 1}`),
    '→ Value',
  ];
  const cells = trails.map((trail, row) => [
    rows[row].ids.join('-'),
    ...idSteps.map((_, at) => trail.idSteps.map((part) => after(part[at])).join('-')),
    trail.code.cell,
    ...rawSteps.map((_, at) => after(trail.code.steps[at])),
    ...between.map((_, at) => trail.code.lines[at]?.target ?? ''),
    valueOf(trail),
  ]);
  return (
    <div className="analyst-trails">
      <TablePreview label="First rows as they will be read" columns={columns} rows={cells} roles={new Map()} />
    </div>
  );
}
