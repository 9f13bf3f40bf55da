import type { ReactElement, ReactNode } from 'react';
import { IconButton } from '../../ui/index.js';
import { JumpBox } from '../viewer-parts.js';
import { ZOOM_STEPS, steppedZoom, type Zoom } from './page-layout.js';

const FITS = { auto: 'Automatic', width: 'Fit width', page: 'Fit page' };

interface Props {
  readonly page: number;
  readonly pageCount: number;
  readonly zoom: Zoom;
  readonly scale: number;
  readonly onPage: (page: number) => void;
  readonly onZoom: (zoom: Zoom) => void;
  readonly onRotate: () => void;
  readonly children: ReactNode;
}

export function PageToolbar({ page, pageCount, zoom, scale, onPage, onZoom, onRotate, children }: Props): ReactElement {
  return (
    <div className="viewer-toolbar">
      {pageCount > 1 && (
        <span className="viewer-tools">
          <JumpBox label="Page number" value={page} onJump={(number) => onPage(Math.min(number, pageCount))} />
          <span className="muted">of {pageCount}</span>
        </span>
      )}
      <span className="viewer-tools">
        <IconButton small variant="quiet" icon="dash" label="Zoom out" onClick={() => onZoom(steppedZoom(scale, -1))} />
        <select
          className="viewer-input"
          aria-label="Zoom"
          value={zoom}
          onChange={({ target: { value } }) => onZoom(value in FITS ? (value as Zoom) : Number(value))}
        >
          {Object.entries(FITS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
          {ZOOM_STEPS.map((step) => (
            <option key={step} value={step}>
              {step * 100}%
            </option>
          ))}
        </select>
        <IconButton small variant="quiet" icon="plus" label="Zoom in" onClick={() => onZoom(steppedZoom(scale, 1))} />
        <IconButton small variant="quiet" icon="refresh" label="Rotate" onClick={onRotate} />
      </span>
      <span className="grow" />
      {children}
    </div>
  );
}
