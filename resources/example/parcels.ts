// The facts of the example. Every parcel, street and decision here is fictional.

export interface Parcel {
  readonly id: string;
  readonly address: string;
  readonly acres: string;
  /** In the county's roll at the end of 2025. */
  readonly zone: string;
}

export interface Rezoning {
  readonly parcel: Parcel;
  /** As the ordinance words it. */
  readonly newZone: string;
  readonly caseNumber: string;
}

/** Raw code, zoning code, description. The roll uses short codes, and ordinances use names. */
export const TAXONOMY: readonly (readonly [string, string, string])[] = [
  ['RH', 'RH', 'Rural homestead'],
  ['SR', 'SR', 'Suburban ranch'],
  ['CR-1', 'CR-1', 'Single residence'],
  ['CR-5', 'CR-5', 'Multiple residence'],
  ['TR', 'TR', 'Transitional'],
  ['CB-1', 'CB-1', 'Local business'],
  ['CI-1', 'CI-1', 'Light industrial'],
  ['Single-Res', 'CR-1', 'Single residence'],
  ['Multiple-Res', 'CR-5', 'Multiple residence'],
  ['Transitional-Res', 'TR', 'Transitional'],
  ['Local-Business', 'CB-1', 'Local business'],
  ['Light-Industrial', 'CI-1', 'Light industrial'],
];

export const zoningCodeOf = (raw: string): string | undefined => TAXONOMY.find(([code]) => code === raw)?.[1];

const LOTS_PER_MAP = 40;
const MAPS = [
  { map: 214, street: 'N Quail Lantern Rd', zones: ['RH', 'RH', 'SR'] },
  { map: 215, street: 'W Copper Wren Dr', zones: ['SR', 'SR', 'CR-1'] },
  { map: 216, street: 'N Dry Kettle Trl', zones: ['CR-1', 'CR-1', 'CR-5', 'SR'] },
  { map: 217, street: 'W Ocotillo Bend Rd', zones: ['SR'] },
  { map: 218, street: 'W Tin Saddle Way', zones: ['SR', 'CR-1', 'SR'] },
  { map: 219, street: 'N Lantern Mesa Ave', zones: ['CR-1', 'TR', 'CR-1', 'CB-1'] },
  { map: 220, street: 'W Switchyard Loop', zones: ['RH', 'CI-1', 'CB-1'] },
  { map: 221, street: 'N Cholla Gate Pl', zones: ['CR-5', 'CR-1', 'TR'] },
];

/** The roll gives this parcel a code that the taxonomy lacks. */
const UNMAPPED = { id: '048-221-017', zone: 'MU-X' };

export const PARCELS: readonly Parcel[] = MAPS.flatMap(({ map, street, zones }) =>
  Array.from({ length: LOTS_PER_MAP }, (_, index) => {
    const id = `048-${map}-${String(index + 1).padStart(3, '0')}`;
    return {
      id,
      address: `${(map - 180) * 100 + index * 12 + (index % 2)} ${street}`,
      acres: (0.4 + ((map * 37 + index * 53) % 410) / 100).toFixed(2),
      zone: id === UNMAPPED.id ? UNMAPPED.zone : zones[Math.floor(index / 4) % zones.length],
    };
  }),
);

const parcelWithId = (id: string): Parcel => PARCELS.find((parcel) => parcel.id === id)!;

function rezone(map: number, firstLot: number, lastLot: number, newZone: string, caseNumber: string): Rezoning[] {
  const onMap = PARCELS.filter(({ id }) => id.startsWith(`048-${map}-`));
  return onMap.slice(firstLot - 1, lastLot).map((parcel) => ({ parcel, newZone, caseNumber }));
}

/** Those that the ordinance's first section names. Its exhibit lists the others. */
export const FRONTAGE: readonly Rezoning[] = rezone(217, 9, 16, 'Transitional-Res', 'RZ-26-014');

export const REZONINGS: readonly Rezoning[] = [
  ...rezone(215, 1, 4, 'Single-Res', 'RZ-26-011'),
  ...rezone(217, 5, 8, 'Single-Res', 'RZ-26-014'),
  ...FRONTAGE,
  ...rezone(217, 17, 20, 'Local-Business', 'RZ-26-014'),
  ...rezone(218, 1, 10, 'Multiple-Res', 'RZ-26-017'),
  ...rezone(220, 1, 4, 'Light-Industrial', 'RZ-26-021'),
  ...rezone(220, 13, 16, 'Local-Business', 'RZ-26-021'),
];

/** Added from the floor. The ordinance rezones only a portion of it, so it needs review. */
export const FLOOR_AMENDMENT: Rezoning = {
  parcel: parcelWithId('048-219-003'),
  newZone: 'Transitional-Res',
  caseNumber: 'RZ-26-019',
};

/** In the live table, from a faxed notice that nobody kept. */
export const LOST_SOURCE = [
  { id: '048-230-001', zone: 'SR', updated: '2019-03-12T16:05:00Z' },
  { id: '048-230-002', zone: 'SR', updated: '2019-03-12T16:07:00Z' },
];

/** Typed into the live table before stamping began. */
export const TYPED_BY_HAND = [{ id: '048-231-004', zone: 'CR-1', updated: '2025-08-21T21:40:00Z' }];
