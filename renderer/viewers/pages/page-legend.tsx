import type { ReactElement } from 'react';
import { quoted, visible } from '../../../core/platform/portable/text.js';
import type { SourceTarget } from '../source-target.js';
import { Legend, Stepper, type Look } from '../viewer-parts.js';
import type { Place } from './places.js';

/** What is marked at a place, or that nothing is. */
export function describePlace(
  { id, columns, place: hint, verified }: SourceTarget,
  place: Place | undefined,
): [Look, string] | undefined {
  if (place?.type === 'region') return ['region', `Page ${place.page}: the box that a reviewer drew.`];
  if (place?.type === 'loose')
    return ['loose', `Page ${place.page}: a loose match. It guides the eye and proves nothing.`];
  if (place) {
    const column = columns ? ` in column ${visible(quoted(columns.raw_column))}` : '';
    return verified
      ? ['verified', `Page ${place.page}: the verified cell${column}.`]
      : ['cell', `Page ${place.page}: this id's cell${column}. It is not verified.`];
  }
  if (!id) return undefined;
  const named = hint?.unit === 'page' && !hint.confirmed ? ` The analyst named page ${hint.number}.` : '';
  return ['none', `${visible(quoted(id))} was not found as text, so nothing is marked.${named}`];
}

interface Props {
  readonly target: SourceTarget;
  readonly places: readonly Place[];
  readonly at: number;
  readonly onStep: (at: number) => void;
}

export function PageLegend({ target, places, at, onStep }: Props): ReactElement | null {
  const described = describePlace(target, places[at]);
  if (!described) return null;
  return (
    <Legend look={described[0]} controls={<Stepper noun="place" at={at} count={places.length} onStep={onStep} />}>
      {described[1]}
    </Legend>
  );
}
