import type { ReactElement } from 'react';
import { Button } from '../ui/index.js';

export function ZoomButtons({ onZoom, onFit }: { onZoom: (step: 1 | -1) => void; onFit: () => void }): ReactElement {
  return (
    <div className="map-zoom">
      <Button small aria-label="Zoom the map in" onClick={() => onZoom(1)}>
        +
      </Button>
      <Button small aria-label="Zoom the map out" onClick={() => onZoom(-1)}>
        −
      </Button>
      <Button small aria-label="Fit the map" onClick={onFit}>
        Fit
      </Button>
    </div>
  );
}
