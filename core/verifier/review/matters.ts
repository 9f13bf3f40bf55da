// What can be concluded on without being an item. Such a conclusion covers no record, so it can clear no failure.
import { quoted } from '../../platform/portable/text.js';
import type { Examination } from '../examination.js';
import type { OpenMatter } from '../kinds/kind.js';
import { mappingLineSubject, omittedSubject } from '../portable/conclusions.js';
import type { MappingSummary, OmittedId } from '../records/views.js';

export interface Matter {
  readonly label: string;
  /** The verdict that settles it. It can always take an exception. */
  readonly takes: 'sign-off' | 'accept';
}

const omissions = new WeakMap<Examination, Map<string, OmittedId[]>>();

/** Those that hold back `pass` until they are accepted. */
export function openMatters({ results }: Pick<Examination, 'results'>): OpenMatter[] {
  return results.flatMap(({ result }) => result.matters ?? []);
}

/** Each place where a source lists the id of this subject's key. */
export function omissionsAt(examination: Examination, key: string): readonly OmittedId[] {
  let all = omissions.get(examination);
  if (!all) {
    omissions.set(examination, (all = new Map()));
    for (const omitted of examination.records.omitted()) {
      const own = omittedSubject(omitted).key;
      if (!all.get(own)?.push(omitted)) all.set(own, [omitted]);
    }
  }
  return all.get(key) ?? [];
}

/** `mapping` is the table that has the line, and `table` its place in the chain, from 0. */
export function mappingLineAt(
  { records }: Examination,
  key: string,
): { mapping: MappingSummary; table: number; line: MappingSummary['lines'][number] } | undefined {
  for (const first of records.mappings().filter(({ version }) => key.startsWith(version))) {
    for (const [table, own] of [first, ...first.further].entries()) {
      const line = own.lines.find((each) => mappingLineSubject(first.version, each.line, table + 1).key === key);
      if (line) return { mapping: { ...first, ...own }, table, line };
    }
  }
  return undefined;
}

export function findMatter(examination: Examination, { kind, key }: { kind: string; key: string }): Matter | undefined {
  const open = openMatters(examination).find((each) => each.kind === kind && each.key === key);
  if (open) return { label: open.label, takes: 'accept' };
  if (kind === 'omitted') {
    const [omitted] = omissionsAt(examination, key);
    return omitted && { label: `${omitted.id}, omitted from ${omitted.sourceName}`, takes: 'accept' };
  }
  if (kind === 'source') {
    const source = examination.sources.get(key);
    return source && { label: `the source ${source.name}`, takes: 'sign-off' };
  }
  const found = kind === 'mapping-line' ? mappingLineAt(examination, key) : undefined;
  if (!found) return undefined;
  const { mapping, line } = found;
  const place = `line ${line.line} of ${mapping.source?.name ?? mapping.version}`;
  return { label: `${place}, which maps ${quoted(line.raw)} to ${quoted(line.target)}`, takes: 'sign-off' };
}
