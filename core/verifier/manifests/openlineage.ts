// OpenLineage run events (specification 1 and 2): what is kept of each, and how the events of a run are merged.
import type { ParsedJson } from '../../format/hashing/python-json-parser.js';
import { MalformedBody, parseBody, type Shape } from '../../format/log/body.js';
import { EVENT_TYPES, aliasBody, eventBody, type AliasBody, type EventBody } from '../../format/manifests/entries.js';
import { instantMicros, parseInstant } from '../../platform/portable/time.js';
import { Unreadable, isObject, scalarText, unreadable } from './members.js';
import { newRun, type DataRef, type Run } from './run.js';

function at(value: ParsedJson | undefined, path: string): ParsedJson | undefined {
  return path.split('.').reduce((inner, key) => (isObject(inner) ? inner.get(key) : undefined), value);
}

const textAt = (value: ParsedJson, path: string): string | null => scalarText(at(value, path)) ?? null;
const neededAt = (value: ParsedJson, path: string): string => textAt(value, path) ?? unreadable(path, 'is missing');

function timeAt(event: ParsedJson, path: string): string | null {
  const text = textAt(event, path);
  return text === null ? null : (parseInstant(text) ?? unreadable(path, 'is not an ISO 8601 time'));
}

function datasetsAt(event: ParsedJson, key: string): EventBody['inputs'] {
  const datasets = at(event, key) ?? [];
  if (!Array.isArray(datasets)) unreadable(key, 'must be a list');
  return datasets.map((dataset) => ({
    namespace: textAt(dataset, 'namespace') ?? '',
    name: textAt(dataset, 'name') ?? unreadable(key, 'holds a dataset with no name'),
    version: textAt(dataset, 'facets.version.datasetVersion'),
  }));
}

function storable<T>(body: T, shape: Shape<T>): T {
  try {
    return parseBody(JSON.stringify(body), shape);
  } catch (error) {
    throw error instanceof MalformedBody ? new Unreadable('A name holds a NUL or a broken character.') : error;
  }
}

/** What tells one event of a run from the others, so that a mended event clears its refusal. */
export function eventId(runId: string | null, type: string | null): string {
  return runId === null ? '' : `${runId} ${type?.toUpperCase() ?? 'OTHER'}`;
}

export const eventIdOf = (event: ParsedJson): string => eventId(textAt(event, 'run.runId'), textAt(event, 'eventType'));

/** Throws Unreadable. */
export function readEvent(event: ParsedJson): EventBody {
  if (!isObject(event)) throw new Unreadable('An event must be a JSON object.');
  if (!event.has('run')) throw new Unreadable('It has no "run", so it is not a run event.');
  const given = textAt(event, 'eventType')?.toUpperCase() ?? 'OTHER';
  const start = timeAt(event, 'run.facets.nominalTime.nominalStartTime');
  const body: EventBody = {
    run_id: neededAt(event, 'run.runId'),
    namespace: textAt(event, 'job.namespace') ?? '',
    job: neededAt(event, 'job.name'),
    type:
      EVENT_TYPES.find((type) => type === given) ?? unreadable('eventType', `is not one of ${EVENT_TYPES.join(', ')}`),
    time: timeAt(event, 'eventTime') ?? unreadable('eventTime', 'is missing'),
    inputs: datasetsAt(event, 'inputs'),
    outputs: datasetsAt(event, 'outputs'),
    interval: start === null ? null : [start, timeAt(event, 'run.facets.nominalTime.nominalEndTime')],
    parent_run_id: textAt(event, 'run.facets.parent.run.runId'),
    code_version: textAt(event, 'job.facets.sourceCodeLocation.version'),
  };
  return storable(body, eventBody);
}

/** The other names that an event's `symlinks` facets give its datasets. Throws Unreadable. */
export function readAliases(event: ParsedJson): AliasBody[] {
  const listAt = (value: ParsedJson, path: string): ParsedJson[] => [at(value, path) ?? []].flat();
  const nameOf = (value: ParsedJson): AliasBody['alias'] => ({
    namespace: textAt(value, 'namespace') ?? '',
    name: textAt(value, 'name') ?? '',
  });
  return [...listAt(event, 'inputs'), ...listAt(event, 'outputs')].flatMap((dataset) =>
    listAt(dataset, 'facets.symlinks.identifiers')
      .map(nameOf)
      .filter(({ name }) => name.trim() !== '')
      .map((alias) => storable({ dataset: nameOf(dataset), alias }, aliasBody)),
  );
}

/** A version is often known only when the run completes; it then replaces the bare name. */
function mergeDatasets(datasets: EventBody['inputs']): DataRef[] {
  const keyOf = (...parts: (string | null)[]): string => JSON.stringify(parts);
  const versioned = new Set(
    datasets.flatMap(({ namespace, name, version }) => (version ? keyOf(namespace, name) : [])),
  );
  const kept = datasets.filter(({ namespace, name, version }) => version || !versioned.has(keyOf(namespace, name)));
  const distinct = new Map(kept.map((ref) => [keyOf(ref.namespace, ref.name, ref.version), ref]));
  return [...distinct.values()].map((ref) => ({ ...ref, namespace: ref.namespace || null, role: null }));
}

/** Events add to each other, in whatever order and in however many imports they came. */
export function mergeEvents(seq: number, given: readonly EventBody[]): Run {
  const rank = ({ type }: EventBody): number => EVENT_TYPES.indexOf(type);
  const events = given.toSorted((a, b) => instantMicros(a.time) - instantMicros(b.time) || rank(a) - rank(b));
  const last = events.at(-1)!;
  const interval = events.findLast((event) => event.interval)?.interval;
  const codeVersions = new Set(events.flatMap(({ code_version }) => code_version ?? []));
  return newRun({
    seq,
    origin: 'openlineage',
    id: last.run_id,
    job: last.job,
    namespace: last.namespace || null,
    time: last.time,
    inputs: mergeDatasets(events.flatMap(({ inputs }) => inputs)),
    outputs: mergeDatasets(events.flatMap(({ outputs }) => outputs)),
    interval: interval ? [interval[0], interval[1] ?? interval[0]] : null,
    versions: [...codeVersions].map((version) => ['code_version', version]),
    events: events.map(({ type, time }) => ({ type, time })),
    parent: events.findLast((event) => event.parent_run_id)?.parent_run_id ?? null,
  });
}
