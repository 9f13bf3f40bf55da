import './maps.css';
import { useId, useMemo, useState, type ReactElement } from 'react';
import { CLASSES, CLASS_LABELS, type Colouring, type MapClass } from '../../core/audit/portable/map-colourings.js';
import { formatCount } from '../../core/platform/portable/text.js';
import { useNavigation } from '../app/navigation.js';
import type { Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { Card, ErrorNotice, SelectField, Text } from '../ui/index.js';
import { LayerMap } from './layer-map.js';
import { LOOKS, PATTERN_SIZE } from './looks.js';

type Outlines = NonNullable<Output<'maps.outlines'>>;
type Classes = NonNullable<Output<'maps.classes'>>;

const COLOURINGS = [
  { value: 'status', label: 'By status' },
  { value: 'conclusion', label: 'By conclusion' },
  { value: 'change', label: 'By change since the last bundle' },
] as const;

function Swatch({ name }: { name: MapClass }): ReactElement {
  const id = useId();
  const { fill, ink, pattern, sign } = LOOKS[name];
  return (
    <svg width={sign ? 34 : 18} height={14} aria-hidden="true">
      <pattern id={id} width={PATTERN_SIZE} height={PATTERN_SIZE} patternUnits="userSpaceOnUse">
        <rect width={PATTERN_SIZE} height={PATTERN_SIZE} fill={fill} />
        {pattern && <path d={pattern} stroke={ink} />}
      </pattern>
      <rect x={0.5} y={0.5} width={17} height={13} fill={`url(#${id})`} stroke={ink} />
      {sign && (
        <>
          <circle cx={27} cy={7} r={6.5} fill={ink} />
          <text x={27} y={10.5} textAnchor="middle" fontSize={10} fontWeight="bold" fill="#ffffff">
            {sign}
          </text>
        </>
      )}
    </svg>
  );
}

function ColouredMap({ outlines, sorted }: { outlines: Outlines; sorted: Classes }): ReactElement {
  const { showRecords } = useNavigation();
  const [pointed, setPointed] = useState<number>();
  const { at: layer, parcels, districts, records } = outlines;
  const { classes, counts } = sorted;
  const names: readonly MapClass[] = CLASSES[sorted.by];
  const painting = useMemo(
    () => ({ parcels, districts, classes, looks: names.map((name) => LOOKS[name]) }),
    [parcels, districts, classes, names],
  );
  const { data: parcel } = useRequest('maps.parcel', pointed === undefined ? null : { layer, shape: pointed }, {
    live: false,
  });
  const show = (label: string, indexes: Iterable<number>, own: number): void => {
    const handles = [...new Set(indexes)];
    if (names[own] === 'retired') showRecords({ label: 'Retired records', retired: true, start: handles[0] });
    else showRecords({ label, indexes: handles });
  };
  const open = (shape: number): void => {
    if (names[classes[shape]] !== 'none') show('From the map', [records[shape]], classes[shape]);
  };
  return (
    <>
      <LayerMap painting={painting} isToScale={outlines.isToScale} onPoint={setPointed} onOpen={open} />
      <div className="spread wrap">
        <ul className="map-legend" aria-label="Legend">
          {names.map((name, own) => {
            const words = `${formatCount(counts[own])} ${CLASS_LABELS[name]}`;
            const list = (): void =>
              show(
                `${CLASS_LABELS[name]}, on the map`,
                records.filter((_, shape) => classes[shape] === own),
                own,
              );
            return (
              counts[own] > 0 && (
                <li key={name}>
                  <Swatch name={name} />
                  {name === 'none' ? (
                    words
                  ) : (
                    <button type="button" className="link" onClick={list}>
                      {words}
                    </button>
                  )}
                </li>
              )
            );
          })}
          {districts.points.length > 0 && (
            <li>
              <span className="map-legend-border" /> District border
            </li>
          )}
        </ul>
        <span className="muted ellipsis map-pointed">
          <Text>
            {parcel
              ? [parcel.id || '(blank id)', parcel.value, CLASS_LABELS[names[classes[parcel.shape]]]]
                  .filter(Boolean)
                  .join(' · ')
              : 'Click a parcel to open its record.'}
          </Text>
        </span>
      </div>
    </>
  );
}

/** All the parcels of an enclosed layer. Nothing, if the bundle has no outlines. */
export function MapCard(): ReactElement | null {
  const [layer, setLayer] = useState(0);
  const [chosen, setChosen] = useState<Colouring>('status');
  const { layers = [], isCompared = false } = useRequest('maps.layers', {}).data ?? {};
  const by = chosen === 'change' && !isCompared ? 'status' : chosen;
  const outlines = useRequest('maps.outlines', layers.length > 0 ? { layer } : null, { live: false });
  const sorted = useRequest('maps.classes', layers.length > 0 ? { layer, by } : null);
  const error = outlines.error ?? sorted.error;
  if (!error && (outlines.data === undefined || (outlines.data === null && layers.length === 1))) return null;

  const options = layers.map(({ sourceName, districtsName, dataset, field }, at) => ({
    value: String(at),
    label: `${sourceName}${districtsName === null ? '' : ` under ${districtsName}`} (${dataset} · ${field})`,
  }));
  const actions = (
    <>
      {layers.length > 1 && (
        <SelectField
          label="Layer"
          hideLabel
          value={String(layer)}
          options={options}
          onChange={(at) => setLayer(Number(at))}
        />
      )}
      <SelectField<Colouring>
        label="Colour the map"
        hideLabel
        value={by}
        options={COLOURINGS.filter(({ value }) => isCompared || value !== 'change')}
        onChange={setChosen}
      />
    </>
  );
  return (
    <Card title="Map" actions={actions}>
      <ErrorNotice error={error} />
      {outlines.data === null && <p className="muted">This source holds no outlines that can be drawn.</p>}
      {outlines.data && sorted.data?.at === outlines.data.at && (
        <ColouredMap key={outlines.data.at} outlines={outlines.data} sorted={sorted.data} />
      )}
    </Card>
  );
}
