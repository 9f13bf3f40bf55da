import './maps.css';
import { useState, type ReactElement } from 'react';
import { captionOf } from '../../core/audit/portable/map-scene.js';
import { visible } from '../../core/platform/portable/text.js';
import type { RecordRow } from '../../core/verifier/records/views.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import { useRequest } from '../bridge/use-request.js';
import { ErrorNotice, Text } from '../ui/index.js';
import { ZoomButtons } from './zoom-buttons.js';

const MOST_ZOOM = 4;

/** The parcel, its neighbours and the districts under them. Nothing, if no enclosed layer has its outline. */
export function RecordMap({ record }: { record: RecordRow }): ReactElement | null {
  const { finished } = useEngagement();
  const { showRecords } = useNavigation();
  const [zoom, setZoom] = useState(0);
  const { data: scene, error } = useRequest('maps.record', finished ? { index: record.index, zoom } : null, {
    live: false,
  });
  if (!scene) return error ? <ErrorNotice error={error} /> : null;
  const { width, height, districts, neighbours, labels, scale } = scene;
  return (
    <figure className="stack tight record-map">
      <div className="map-frame">
        <svg
          viewBox={`0 0 ${width} ${height}`}
          role="img"
          aria-label={`Map of ${visible(record.id)}, which has the heavy outline`}
        >
          {districts.map(({ path, colour }, at) => (
            <path key={at} d={path} fill={colour} fillOpacity={0.8} />
          ))}
          {neighbours.map(({ id, path }, at) => (
            <path
              key={at}
              d={path}
              className="map-neighbour"
              onClick={() => id && showRecords({ label: 'From the map', ids: [id] })}
            >
              <title>{visible(id || '(blank id)')}</title>
            </path>
          ))}
          {districts.map(({ path }, at) => (
            <path key={at} d={path} className="map-border" />
          ))}
          <path d={scene.parcel} className="map-parcel" />
          {labels.map(({ text, x, y }, at) => (
            <text key={at} x={x} y={y} textAnchor="middle">
              {visible(text)}
            </text>
          ))}
          {scale && (
            <>
              <path d={`M8 ${height - 13}v5h${scale.length}v-5`} className="map-scale" />
              <text x={scale.length + 13} y={height - 10}>
                {scale.label}
              </text>
            </>
          )}
        </svg>
        <ZoomButtons
          onZoom={(step) => setZoom(Math.max(-MOST_ZOOM, Math.min(MOST_ZOOM, zoom + step)))}
          onFit={() => setZoom(0)}
        />
      </div>
      <figcaption className="muted small">
        <Text>{captionOf(scene)}</Text>
      </figcaption>
    </figure>
  );
}
