import { useEffect, useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { plural, quoted, visible } from '../../../core/platform/portable/text.js';
import { call } from '../../bridge/call.js';
import { useAction } from '../../bridge/use-action.js';
import { useRequest } from '../../bridge/use-request.js';
import { usePages } from '../../ui/use-pages.js';
import { useVirtualRows } from '../../ui/use-virtual-rows.js';
import type { TableContent } from '../load-content.js';
import type { SourceTarget } from '../source-target.js';
import { useElementSize } from '../use-element-size.js';
import { JumpBox, Legend, Stepper } from '../viewer-parts.js';
import { describeRow, lookOfRow } from './row-marks.js';
import { TableGrid } from './table-grid.js';
import './table.css';

const ROW_PX = 26;
const SHEET_NOUNS: Readonly<Record<string, string>> = { geopackage: 'Layer', sqlite: 'Table', json: 'List' };

interface Props {
  readonly content: TableContent;
  readonly target: SourceTarget;
  readonly onSettled: (isDrawn: boolean) => void;
}

export function TableView({ content, target, onSettled }: Props): ReactElement {
  const { table, heading } = content;
  const element = useRef<HTMLDivElement>(null);
  const { width } = useElementSize(element);
  const jumping = useAction();
  const request = useRequest('viewers.extent', { ...table, id: target.id ?? null }, { live: false });
  const extent = request.data;
  const matches = (!request.loading && extent?.matches) || [];

  const [stepped, setStepped] = useState({ content, match: heading.opensAt });
  const [sought, setSought] = useState<number>();
  const match = stepped.content === content ? stepped.match : heading.opensAt;

  // The header takes the room of one row, and the rows slide under it.
  const rowCount = extent?.rowCount ?? heading.rowsSoFar;
  const {
    attach,
    first,
    end: endWithHeader,
    trackHeight,
    windowHeight,
    offsetOf,
    reveal,
  } = useVirtualRows(rowCount + 1, ROW_PX);
  const end = Math.max(first, endWithHeader - 1);
  const { itemAt, error } = usePages(
    (offset, limit) => call('viewers.rows', { ...table, offset, limit }),
    first,
    end,
    content.handle,
  );
  useLayoutEffect(() => reveal((match?.index ?? -1) + 1, 'center'), [match, stepped, reveal]);

  const opening = heading.opensAt?.index ?? first;
  const isReady =
    windowHeight > 0 && (rowCount === 0 || (opening >= first && opening < end && itemAt(opening) !== undefined));
  useEffect(() => {
    if (isReady || error) onSettled(isReady);
  }, [isReady, error, onSettled]);

  const matched = new Set([match, ...matches].map((row) => row?.index));
  const rows = Array.from({ length: end - first }, (_, at) => first + at).map((index) => {
    const row = itemAt(index);
    return { index, row, look: row && lookOfRow(target, row, matched.has(index)), isSought: index === sought };
  });
  const jump = async (line: number): Promise<void> => {
    const index = await jumping.run('viewers.rowAt', { ...table, line, sheet: match?.sheet });
    setSought(index);
    if (index !== undefined) reveal(index + 1, 'center');
  };

  const places = match && !matches.some(({ index }) => index === match.index) ? [match, ...matches] : matches;
  const [look, sentence] = match ? describeRow(target, heading, match) : [];
  const notes = [
    (error ?? request.error ?? jumping.error)?.message,
    ...heading.absentColumns.map((name) => `This table has no column ${quoted(name)}.`),
    extent?.problem && `The rest cannot be read. ${extent.problem}`,
    !match && target.id && heading.idColumns.length > 0 && `No row has the id ${quoted(target.id)}.`,
    !request.loading && extent?.hasMoreMatches && `More than ${plural(matches.length, 'row')} have this id.`,
  ];

  return (
    <div ref={element} className="viewer-view">
      <div className="viewer-toolbar">
        <span className="viewer-tools">
          Go to {heading.lineUnit}
          <JumpBox label={`Go to ${heading.lineUnit}`} value={null} onJump={(line) => void jump(line)} />
        </span>
        <span className="grow" />
        <span className="muted small ellipsis">
          {table.recipe?.reader.member && `${visible(table.recipe.reader.member)} · `}
          {heading.sheet !== null &&
            `${SHEET_NOUNS[table.recipe?.reader.format ?? ''] ?? 'Sheet'} ${visible(quoted(match?.sheet ?? heading.sheet))} · `}
          {extent ? plural(extent.rowCount, 'row') : 'Counting rows…'} · {plural(heading.columns.length, 'column')}
        </span>
      </div>
      {match && look && (
        <Legend
          look={look}
          controls={
            <Stepper
              noun="row of this id"
              at={places.findIndex(({ index }) => index === match.index)}
              count={places.length}
              onStep={(at) => setStepped({ content, match: places[at] })}
            />
          }
        >
          {sentence}
        </Legend>
      )}
      {notes.map(
        (note) =>
          note && (
            <Legend key={note} look="none">
              {visible(note)}
            </Legend>
          ),
      )}
      <div ref={attach} className="source-scroller" role="group" aria-label="Table" tabIndex={0}>
        <div className="source-travel" style={{ height: trackHeight }}>
          <div className="source-window" style={{ height: windowHeight }}>
            <TableGrid
              heading={heading}
              rowCount={extent?.rowCount}
              viewWidth={width}
              offset={offsetOf(first)}
              rows={rows}
            />
          </div>
        </div>
      </div>
      {extent && extent.warnings.length > 0 && (
        <details className="source-warnings small">
          <summary>{plural(extent.warnings.length, 'note')} on how this file is read</summary>
          <ul>
            {extent.warnings.map((warning) => (
              <li key={warning}>{visible(warning)}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
