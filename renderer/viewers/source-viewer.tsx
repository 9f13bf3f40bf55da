import { useCallback, useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import type { Progress } from '../../core/platform/work.js';
import { Button, EmptyState, ProgressBar, Spinner, type IconName } from '../ui/index.js';
import { ContentLoader, type Content, type NoContent } from './load-content.js';
import { PageView } from './pages/page-view.js';
import { prepareForPdf } from './pages/pdf-document.js';
import { RecordProse } from './prose/record-prose.js';
import { SourceHeader } from './source-header.js';
import { targetKey, type Region, type ShownSource, type SourceTarget } from './source-target.js';
import { TableView } from './table/table-view.js';
import { TextView } from './text-view.js';
import './viewers.css';

interface Props {
  readonly target: SourceTarget | null;
  /** Called with null whenever the target changes, then once its evidence, or the reason there is none, is on screen. */
  readonly onShown?: (shown: ShownSource | null) => void;
  /** Boxes kept with conclusions. */
  readonly regions?: readonly Region[];
  /** The box that the reviewer has drawn and not yet saved. */
  readonly region?: Region | null;
  /** Offers the tool that draws a box. */
  readonly onRegion?: (region: Region | null) => void;
}

interface Loaded {
  readonly key: string;
  readonly target: SourceTarget;
  readonly content: Content;
}

/** How long the viewer must have had nothing to do before it gets ready for another PDF. */
const REST_MS = 1500;

const EXPLANATIONS: Readonly<Record<NoContent['state'], readonly [title: string, nextStep: string]>> = {
  missing: [
    'The source is missing',
    'The bundle names this file but does not hold it. Raise an exception, and ask the analyst for the bundle again.',
  ],
  altered: [
    'The source has been altered',
    'Its bytes no longer hash to the address that was sealed, so it is not shown. Raise an exception, and ask the analyst for the bundle again.',
  ],
  withheld: [
    'The analyst withheld this source',
    'Only its name and hash are sealed, so inspect the original where it is kept.',
  ],
  undrawable: [
    'This source cannot be shown',
    'It matches its sealed address. Save a copy to read it in another program.',
  ],
  unreadable: ['The source could not be read', ''],
};

const ICONS: Partial<Record<NoContent['state'], IconName>> = { undrawable: 'file', withheld: 'lock' };

export function SourceViewer({ target, onShown, regions = [], region = null, onRegion }: Props): ReactElement {
  const [loader] = useState(() => new ContentLoader());
  const [attempt, setAttempt] = useState(0);
  const [loaded, setLoaded] = useState<Loaded>();
  const [progress, setProgress] = useState<Progress>();
  const [drawn, setDrawn] = useState<{ loaded: Loaded | undefined; isDrawn: boolean }>();
  const key = target && targetKey(target);

  const load = useEffectEvent(async (key: string, signal: AbortSignal) => {
    const content = await loader.load(target!, { signal, onProgress: (next) => signal.aborted || setProgress(next) });
    if (!signal.aborted) setLoaded({ key, target: target!, content });
  });
  useEffect(() => {
    setProgress(undefined);
    if (key === null) return setLoaded(undefined);
    const stop = new AbortController();
    void load(key, stop.signal);
    return () => stop.abort();
  }, [key, attempt]);
  useEffect(() => () => loader.close(), [loader]);

  const onSettled = useCallback(
    (isDrawn: boolean) =>
      setDrawn((old) => (old && old.loaded === loaded && (old.isDrawn || !isDrawn) ? old : { loaded, isDrawn })),
    [loaded],
  );

  const current = loaded?.key === key ? loaded : undefined;
  const stateOf = ({ content }: Loaded): ShownSource['state'] | undefined => {
    if (content.view === 'none') return content.state;
    return drawn && drawn.loaded === current ? (drawn.isDrawn ? 'drawn' : 'undrawable') : undefined;
  };
  const state = current && stateOf(current);

  const isIdle = key === null || state !== undefined;
  useEffect(() => {
    const timer = isIdle ? setTimeout(prepareForPdf, REST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isIdle]);

  const report = useEffectEvent((shown: ShownSource | null) => onShown?.(shown));
  useEffect(() => {
    report(current && state ? { key: current.key, state, bytes: current.content.bytes } : null);
  }, [key, current, state]);

  const view = ({ content, key, target: stale }: Loaded): ReactElement => {
    const shared = { target: current ? target! : stale, onSettled };
    switch (content.view) {
      case 'pages':
        return (
          <PageView
            key={content.handle}
            content={content}
            regions={current ? regions : []}
            draft={current ? region : null}
            onRegion={onRegion}
            {...shared}
          />
        );
      case 'table':
        return <TableView key={content.handle + JSON.stringify(content.table)} content={content} {...shared} />;
      case 'prose':
        return <RecordProse key={content.handle} document={content.document} {...shared} />;
      case 'text':
        return <TextView key={key} content={content} {...shared} />;
      case 'none': {
        const [title, nextStep] = EXPLANATIONS[content.state];
        const reason = visible(content.reason ?? '');
        const retry = content.state === 'unreadable' && (
          <Button onClick={() => setAttempt(attempt + 1)}>Try again</Button>
        );
        return (
          <EmptyState icon={ICONS[content.state] ?? 'error'} title={title} action={retry}>
            {content.state === 'withheld' ? (
              <p>
                The reason given: <q>{reason}</q>
              </p>
            ) : (
              reason
            )}{' '}
            {nextStep}
          </EmptyState>
        );
      }
    }
  };

  return (
    <div className="viewer" data-testid="source-viewer" data-state={target ? (state ?? 'loading') : 'empty'}>
      {target ? (
        <>
          <div className="viewer-body" data-stale={!current || undefined} inert={!current}>
            <SourceHeader source={(loaded?.target ?? target).source} canSave={Boolean(loaded?.content.bytes)} />
            {loaded && view(loaded)}
          </div>
          {!state && (
            <div className="viewer-wait">
              {progress && !current ? <ProgressBar progress={progress} /> : <Spinner key={key} />}
            </div>
          )}
        </>
      ) : (
        <EmptyState icon="file" title="No source to show">
          Select a record or a token that has a source, and its document opens here.
        </EmptyState>
      )}
    </div>
  );
}
