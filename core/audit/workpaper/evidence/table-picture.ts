// A row of a table among its neighbours, read again from the enclosed file.
import { formatCount, quoted } from '../../../platform/portable/text.js';
import { checkpoint, type Work } from '../../../platform/work.js';
import { findColumn } from '../../../sources/table/columns.js';
import type { RowChunk, Table } from '../../../sources/table/table.js';
import { note, type Block } from '../blocks.js';
import type { Spot } from './spot.js';

type Place = readonly [RowChunk, row: number];

const NEIGHBOURS = 2;
const OTHER_COLUMNS = 8;
const LONGEST_CELL = 40;

const keyOf = (sheet: string | undefined, line: number): string => `${line} ${sheet ?? ''}`;

/** What the record rests on is cut only where it could not be printed legibly. */
function shortened(text: string, isMarked: boolean): string {
  const [line, most] = [text.replace(/[\r\n\t]+/g, ' '), LONGEST_CELL * (isMarked ? 3 : 1)];
  // A copy, since a cell can keep its whole chunk of the file alive.
  return Buffer.from(line.length > most ? `${line.slice(0, most)}…` : line).toString();
}

/** One pass for all the spots, which share their source and columns. A spot whose row is not found gets no picture. */
export async function tablePictures(table: Table, spots: readonly Spot[], work: Work): Promise<Map<Spot, Block[]>> {
  const { id_columns: ids = [], raw_column: raw } = spots[0].columns ?? {};
  const read = [...ids, ...(raw === undefined ? [] : [raw])].flatMap((name) => findColumn(table, name) ?? []);
  const others = table.columns.map((_, at) => at).filter((at) => !read.includes(at));
  const shown = [...new Set([...read, ...others.slice(0, OTHER_COLUMNS)])].sort((a, b) => a - b);
  const marked = read.map((at) => shown.indexOf(at) + 1);
  const wanted = new Set(spots.flatMap(({ place }) => (place?.confirmed ? keyOf(place.sheet, place.number) : [])));
  const found = new Map<string, { rows: string[][]; at: number }>();
  const textsOf = ([chunk, row]: Place): string[] => [
    formatCount(chunk.lines[row]),
    ...chunk.cells.map((cells, at) => shortened(cells[row], marked.includes(at + 1))),
  ];
  let recent: Place[] = [];
  let filling: { rows: string[][]; at: number }[] = [];
  for (const chunk of wanted.size > 0 ? table.rows(shown) : []) {
    if (wanted.size === 0 && filling.length === 0) break;
    for (let row = 0; row < chunk.count; row++) {
      const key = keyOf(chunk.sheet, chunk.lines[row]);
      if (wanted.delete(key)) {
        const picture = { rows: recent.map(textsOf), at: recent.length };
        found.set(key, picture);
        filling.push(picture);
      }
      if (filling.length > 0)
        filling = filling.filter((each) => each.rows.push(textsOf([chunk, row])) <= each.at + NEIGHBOURS);
      recent = [...recent.slice(1 - NEIGHBOURS), [chunk, row]];
    }
    await checkpoint(work, `Reading ${table.name}`, chunk.progress, 1);
  }
  const unit = table.lineUnit[0].toUpperCase() + table.lineUnit.slice(1);
  const header = [unit, ...shown.map((at) => shortened(table.columns[at], false))];
  return new Map(
    spots.flatMap((spot) => {
      const picture = spot.place?.confirmed ? found.get(keyOf(spot.place.sheet, spot.place.number)) : undefined;
      if (!picture) return [];
      const caption = `${spot.source.name}, ${spot.place!.sheet ? `sheet ${quoted(spot.place!.sheet)}, ` : ''}${table.lineUnit} ${formatCount(spot.place!.number)}. The cells that were read are marked.`;
      return [[spot, [{ type: 'grid', rows: [header, ...picture.rows], at: picture.at + 1, marked }, note(caption)]]];
    }),
  );
}
