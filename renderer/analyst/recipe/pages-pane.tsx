// One of the analyst's own documents, which no ledger holds yet.
import { useCallback, useEffect, useMemo, useState, type ReactElement } from 'react';
import type { PdfHighlight } from '../../../core/sources/pdf/reading.js';
import { call } from '../../bridge/call.js';
import type { PickedFile } from '../../bridge/files.js';
import { ErrorNotice, Spinner } from '../../ui/index.js';
import { isImage, openImage } from '../../viewers/pages/image-document.js';
import { PageView } from '../../viewers/pages/page-view.js';
import type { DocumentPage, PagedDocument } from '../../viewers/pages/paged-document.js';
import { openPdf } from '../../viewers/pages/pdf-document.js';
import type { PageTarget } from '../../viewers/pages/places.js';
import type { Region } from '../../viewers/source-target.js';
import '../../viewers/viewers.css';

const BOX_WORDS = {
  button: 'Draw a box',
  hint: 'Drag a box round the table and its header.',
  drawn: (page: number): string => `Your box is on page ${page}.`,
};

interface Props {
  readonly file: PickedFile;
  readonly highlights: readonly PdfHighlight[];
  readonly target?: PageTarget;
  readonly onBox?: (region: Region) => void;
}

interface Opened {
  readonly paged: PagedDocument;
  readonly firstPage: DocumentPage;
}

async function open({ handle }: PickedFile): Promise<Opened> {
  const bytes = await call('analyst.bytes', { file: handle });
  const paged = await (isImage(bytes) ? openImage(bytes) : openPdf(bytes));
  return { paged, firstPage: await paged.page(1) };
}

export function PagesPane({ file, highlights, target = {}, onBox }: Props): ReactElement {
  const [opened, setOpened] = useState<Opened | Error>();
  useEffect(() => {
    const opening = open(file).catch((error: Error) => error);
    void opening.then(setOpened);
    return () => void opening.then((each) => 'paged' in each && each.paged.close());
  }, [file]);
  // The view opens afresh for each new content, so equal marks must not make one.
  const marks = JSON.stringify(highlights);
  const content = useMemo(
    () => opened && 'paged' in opened && { ...opened, highlights: JSON.parse(marks) as PdfHighlight[] },
    [opened, marks],
  );
  const onSettled = useCallback(() => {}, []);
  if (opened instanceof Error) return <ErrorNotice error={opened} />;
  return (
    <div className="viewer">
      {content ? (
        <PageView
          content={content}
          target={target}
          words={BOX_WORDS}
          regions={[]}
          draft={null}
          onRegion={onBox && ((region) => region && onBox(region))}
          onSettled={onSettled}
        />
      ) : (
        <Spinner />
      )}
    </div>
  );
}
