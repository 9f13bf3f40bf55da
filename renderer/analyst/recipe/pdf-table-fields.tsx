// Which table of a PDF is meant: one that Tieout found, or that on some pages, under a caption or in a box.
import { useState, type ReactElement } from 'react';
import { plural } from '../../../core/platform/portable/text.js';
import type { PdfBox, PdfHighlight } from '../../../core/sources/pdf/reading.js';
import { Button, Dialog, SelectField, TextField } from '../../ui/index.js';
import type { FormState } from '../use-form.js';
import { LABELS } from '../words.js';
import { PagesPane } from './pages-pane.js';
import type { FileChoices, Preview } from './file-choices.js';

function boxHighlights(boxes: readonly string[] = []): PdfHighlight[] {
  return boxes.map((text) => {
    const [page, ...box] = text.split(/[:,]/).map(Number);
    return { page, role: 'table', box: box as unknown as PdfBox, exact: true };
  });
}

function BoxDialog({ form, change, onClose }: FormState<FileChoices> & { onClose: () => void }): ReactElement {
  const { file, tableBoxes = [] } = form;
  const others = (page: number): string[] => tableBoxes.filter((text) => parseInt(text) !== page);
  return (
    <Dialog
      wide
      title="Draw a box round the table"
      onClose={onClose}
      actions={
        <>
          <span className="grow muted" role="status">
            {plural(tableBoxes.length, 'box', 'boxes')} drawn. Take in the header, and draw one on each of the table’s
            pages.
          </span>
          <Button disabled={tableBoxes.length === 0} onClick={() => change({ tableBoxes: undefined })}>
            Remove the boxes
          </Button>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      <div className="analyst-pages">
        <PagesPane
          file={file!}
          highlights={boxHighlights(tableBoxes).toReversed()}
          onBox={({ page, box }) => change({ tableBoxes: [...others(page), `${page}:${box.join()}`] })}
        />
      </div>
    </Dialog>
  );
}

export function PagesField({ text }: FormState<FileChoices>): ReactElement {
  return <TextField label={LABELS.sourcePages} placeholder="All" hint="As in 3-9,12." {...text('sourcePages')} />;
}

export function PdfTableFields(
  props: FormState<FileChoices> & { pdf: Extract<Preview, { type: 'pdf' }> },
): ReactElement {
  const { form, change, text, pdf } = props;
  const [isDrawing, setDrawing] = useState(false);
  const chosen = form.tableBoxes?.join(' ') ?? '';
  const found = pdf.tables.map(({ page, caption, columns, boxes }) => ({
    value: boxes.join(' '),
    label: `Page ${page}: ${caption || columns.filter(Boolean).join(' · ')}`.slice(0, 90),
  }));
  const drawn =
    chosen && !found.some(({ value }) => value === chosen) ? [{ value: chosen, label: 'The one in your box' }] : [];
  return (
    <div className="analyst-fields">
      <div className="stack tight">
        <SelectField
          label="Which table"
          options={[{ value: '', label: 'Any that has these headers' }, ...drawn, ...found]}
          value={chosen}
          onChange={(boxes) => change({ tableBoxes: boxes ? boxes.split(' ') : undefined })}
        />
        <div>
          <Button small variant="quiet" icon="frame" onClick={() => setDrawing(true)}>
            Draw a box round it…
          </Button>
        </div>
      </div>
      <PagesField {...props} />
      <TextField
        label={LABELS.tableCaption}
        hint="Optional: words of the heading above it."
        {...text('tableCaption')}
      />
      {isDrawing && <BoxDialog {...props} onClose={() => setDrawing(false)} />}
    </div>
  );
}
