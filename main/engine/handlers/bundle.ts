import { basename, dirname } from 'node:path';
import type { Finding } from '../../../core/format/portable/status.js';
import type { Examination } from '../../../core/verifier/examination.js';
import { readingsOmitting } from '../../../core/verifier/portable/omissions.js';
import type { OmittedId } from '../../../core/verifier/records/views.js';
import type { VerifySummary } from '../../../core/verifier/report-types.js';
import type { bundleRequests } from '../../ipc/contracts/bundle.js';
import type { PickedFile } from '../../ipc/file-handles.js';
import type { Context, Handlers } from '../context.js';
import type { Engagement, EngagementView } from '../engagement.js';
import { exampleBundle } from '../example.js';
import { LazyList } from '../lazy-list.js';

/** Files at the top of a bundle folder: picking one of them means the folder. */
const INSIDE_A_BUNDLE = /^(seal\.json(\.sig)?|bagit\.txt|bag-info\.txt|(tag)?manifest-sha256\.txt)$/;
const COMPLETENESS_SHOWN = 500;

export interface EngagementState {
  readonly id: string;
  readonly name: string;
  readonly path: string;
  readonly finished: boolean;
  readonly summary: VerifySummary;
}

export interface FindingRow extends Finding {
  /** The handle of the record that it is about. */
  readonly record: number | undefined;
  /** The address of the source that it is about. */
  readonly source: string | undefined;
}

function stateOf(engagement: Engagement): EngagementState {
  const { evidence, finished } = engagement.examination;
  return {
    id: engagement.id,
    name: basename(evidence.path),
    path: evidence.path,
    finished,
    summary: engagement.summary(),
  };
}

async function open(path: string, { session, work }: Context): Promise<{ state: EngagementState; file: PickedFile }> {
  const engagement = await session.open(path, work);
  return { state: stateOf(engagement), file: await session.askHost('noteOpened', path) };
}

const findingLists = new WeakMap<EngagementView, { key: string; list: LazyList<Finding> }>();
const omittedLists = new WeakMap<Examination, LazyList<OmittedId>>();

function findingsOf(
  engagement: Engagement,
  severity: Finding['severity'] | undefined,
  search: string,
): LazyList<Finding> {
  const view = engagement.view();
  const wanted = search.trim().toLowerCase();
  const key = `${severity} ${wanted}`;
  if (findingLists.get(view)?.key !== key) {
    const keep = (finding: Finding): boolean =>
      (!severity || finding.severity === severity) &&
      (!wanted ||
        [finding.code, finding.message, finding.id, finding.path].some((text) => text?.toLowerCase().includes(wanted)));
    findingLists.set(view, { key, list: new LazyList(() => engagement.examination.findings(view), keep) });
  }
  return findingLists.get(view)!.list;
}

function locate({ records, sources, evidence }: Examination, finding: Finding): FindingRow {
  const { seq, path } = finding;
  const named = /[0-9a-f]{64}$/.exec(path ?? '')?.[0];
  const isSourceEntry = !named && seq !== undefined && evidence.log.entry(seq)?.kind.startsWith('source/');
  const source = isSourceEntry
    ? [...sources.values()].find((each) => each.seq === seq)
    : sources.get(`sha256:${named}`);
  return { ...finding, record: seq === undefined ? undefined : records.recordAt(seq), source: source?.address };
}

export const handlers = {
  'bundle.open': ({ file }, context) => open(INSIDE_A_BUNDLE.test(basename(file)) ? dirname(file) : file, context),
  async 'bundle.openExample'(_input, context) {
    context.work.onProgress?.({ stage: 'Preparing the example', done: 0, total: 0 });
    return open(await exampleBundle(context.userData), context);
  },
  'bundle.verify': (_input, { engagement, work }) => engagement().verify(work),
  'bundle.close': (_input, { session }) => session.close(),
  'bundle.state': (_input, { engagement }) => stateOf(engagement()),

  'bundle.coverage'(_input, { engagement }) {
    const { records, results } = engagement().examination;
    const completeness = records.completeness();
    return {
      kinds: results.map(({ kind, result }) => ({ name: kind.name, title: kind.title, counts: result.counts })),
      completeness: completeness.toSorted((a, b) => b.omitted - a.omitted).slice(0, COMPLETENESS_SHOWN),
      sourcesRead: completeness.length,
      retired: records.retired().length,
    };
  },
  'bundle.omitted'({ offset, limit }, { engagement, work }) {
    const { examination } = engagement();
    if (!omittedLists.has(examination))
      omittedLists.set(examination, new LazyList(() => examination.records.omitted()));
    return omittedLists.get(examination)!.page(offset, limit, work);
  },
  /** Where a source lists the id of an `omitted` finding. Null if sources of one name leave that open. */
  async 'bundle.whereOmitted'({ id, message }, { engagement, work }) {
    const { records } = engagement().examination;
    const isMeant = (each: OmittedId): boolean =>
      each.id === id && message.startsWith(`${id}: ${each.sourceName} `) && each.place.confirmed;
    const [omitted] = await new LazyList(() => records.omitted(), isMeant).page(0, 1, work);
    const readings = omitted ? readingsOmitting(omitted, records.completeness()) : [];
    if (readings.length !== 1) return null;
    return { source: readings[0].source, format: null, columns: readings[0].columns, id, place: omitted.place };
  },

  async 'bundle.countFindings'({ severity, search }, { engagement, work }) {
    if (search.trim()) return findingsOf(engagement(), severity, search).count(work);
    const { errors, warnings } = engagement().summary();
    return (severity === 'warning' ? 0 : errors) + (severity === 'error' ? 0 : warnings);
  },
  async 'bundle.findings'({ severity, search, offset, limit }, { engagement, work }) {
    const opened = engagement();
    const findings = await findingsOf(opened, severity, search).page(offset, limit, work);
    return findings.map((finding) => locate(opened.examination, finding));
  },
} satisfies Handlers<typeof bundleRequests>;
