import type { ReactElement } from 'react';
import { quoted, visible } from '../../../core/platform/portable/text.js';
import { MATCH_MEANINGS, describePassage } from '../prose/passage-words.js';
import { Legend, Stepper, type MarkStyle } from '../viewer-parts.js';
import type { PageTarget, Place } from './places.js';

/** What is marked at a place, or that nothing is. */
export function describePlace(target: PageTarget, place: Place | undefined): [MarkStyle, string] | undefined {
  const { id, columns, place: hint, verified, isOcr } = target;
  const passage = describePassage(target);
  const recorded =
    hint?.unit === 'page' && !hint.confirmed ? ` Page ${hint.number} was recorded with it, and is not confirmed.` : '';
  const missing = `${visible(quoted(id ?? ''))} was not found ${isOcr ? 'by OCR' : 'as text'}`;
  if (!place) return id ? ['none', `${missing}, so nothing is marked.${recorded}`] : undefined;
  const on = (words: string): string => `Page ${place.page}: ${words}`;
  const column = columns ? ` in column ${visible(quoted(columns.raw_column))}` : '';
  switch (place.type) {
    case 'region':
      return ['region', on('the box that a reviewer drew.')];
    case 'table':
      return ['table', on('the box that the analyst drew round the table.')];
    case 'loose':
      return [
        'loose',
        on(`a loose match, which is Tieout's own guess. It guides the eye and proves nothing.${recorded}`),
      ];
    case 'ocr':
      return [
        'loose',
        on(`read by OCR, which never verifies. ${MATCH_MEANINGS[target.citation?.match ?? 'mentioned']}`),
      ];
    case 'passage':
      return passage && [passage[0], `Page ${place.page}. ${passage[1]}`];
    case 'cell':
      return verified
        ? ['verified', on(`the verified cell${column}.`)]
        : ['cell', on(`this id's cell${column}. It is not verified.`)];
  }
}

interface Props {
  readonly target: PageTarget;
  readonly places: readonly Place[];
  readonly at: number;
  /** The recipe draws a box round its table. */
  readonly isBoxed: boolean;
  readonly onStep: (at: number) => void;
}

export function PageLegend({ target, places, at, isBoxed, onStep }: Props): ReactElement | null {
  const described = describePlace(target, places[at]);
  if (!described) return null;
  return (
    <Legend look={described[0]} controls={<Stepper noun="place" at={at} count={places.length} onStep={onStep} />}>
      {described[1]}
      {isBoxed && described[0] !== 'table' && ' The dotted box is the table that the analyst named.'}
    </Legend>
  );
}
