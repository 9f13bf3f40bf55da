// Parcels under a layer of districts.
import { TieoutError } from '../../../platform/errors.js';
import { decideZone, sharesOf } from '../../../sources/overlay/decide.js';
import type { Overlay } from '../../../sources/overlay/overlay.js';
import { describeOverlayFacts, type OverlayFacts } from '../../../sources/portable/overlay-words.js';
import { openSealedTable } from '../../../sources/registry.js';
import type { Unread } from '../../../sources/table/table.js';
import type { Claim, Judgement, ListedId, Reader } from './reading.js';

function* listIds({ parcels, nameless }: Overlay): Generator<ListedId> {
  for (const [id, { row }] of parcels) yield { id, place: row };
  for (const place of nameless) yield { id: '', place };
}

export const readOverlay: Reader = async (task) => {
  const { rows } = task;
  const { reader, overlay, id_columns: idColumns, key_columns: keys } = task.recipe!;
  if (!overlay || idColumns.length === 0 || keys.length > 0) {
    throw new TieoutError('bad-reader', 'An overlay needs districts and an id column, and can have no key columns.');
  }
  const { overlayLayers } = await import('../../../sources/overlay/overlay.js');
  const parcels = await openSealedTable(task.bytes, reader, await task.siblings(reader));
  const layer = await task.open(overlay.address);
  const districts = await openSealedTable(layer, overlay.reader, await task.siblings(overlay.reader));
  const laid = await overlayLayers({ parcels, districts, idColumns, overlay, rows }, task.work);
  const rules = { ...overlay, rows, unplaced: laid.unplaced };

  const judge = (claim: Claim): Judgement => {
    const parcel = laid.parcels.get(claim.id);
    if (!parcel) return { status: 'absent' };
    const { cover, row: place } = parcel;
    if (parcel.isMerged) {
      const reason = 'The recipe makes this id out of different ids of the layer.';
      return { status: 'undecided', code: 'ids-merged', reason, place };
    }
    const decision = decideZone(laid.isApart ? { ...cover, doubt: 'layers-apart' } : cover, claim, rules);
    const shares = sharesOf(cover);
    if (decision.status === 'says') return { ...decision, place, facts: { shares } };
    if (decision.status === 'contradicts') {
      const reason = `The districts do not put this parcel in that zone. ${describeOverlayFacts({ shares })}`;
      return { status: 'contradicts', reason, place, facts: { shares } };
    }
    const facts: OverlayFacts = { shares, doubt: decision.doubt };
    return { status: 'undecided', code: 'overlay-undecided', reason: describeOverlayFacts(facts), place, facts };
  };

  // Where one file holds both layers, each reader takes the other's for unread.
  const read = [reader, overlay.reader].flatMap(({ member, sheets = [] }) => [member, ...sheets]);
  const isRead = (part: Unread): boolean =>
    overlay.address === task.source.address && 'name' in part && read.includes(part.name);

  return {
    unit: parcels.lineUnit,
    judge,
    listed: { [Symbol.iterator]: () => listIds(laid) },
    unread: [...parcels.unread, ...districts.unread].filter((part) => !isRead(part)),
    reply: /json/.test(parcels.format)
      ? { header: JSON.stringify(idColumns), continuation: parcels.continuation }
      : undefined,
    warnings: laid.warnings,
  };
};
