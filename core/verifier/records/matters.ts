// What holds back `pass` until a reviewer accepts it, though no record need be at fault. Each is a warning too.
import type { Seq } from '../../format/portable/numbers.js';
import type { Finding } from '../../format/portable/status.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { plural, quoted } from '../../platform/portable/text.js';
import { describeContinuation, describeUnread } from '../../sources/portable/reader-words.js';
import type { Unread } from '../../sources/table/table.js';
import type { OpenMatter } from '../kinds/kind.js';
import { describeErasures } from '../portable/recipe-words.js';
import { countOutranking, futureBatches } from './future-rows.js';
import { unfinishedDownloads } from './pages.js';
import type { FinishedReading } from './reperform.js';
import type { RecordsState } from './state.js';
import { summariseVoids, summariseWithheld } from './summaries.js';

export interface Matter extends OpenMatter {
  readonly finding: Finding;
}

const FINDING_CODES = {
  void: 'run-voided',
  withheld: 'source-withheld',
  unread: 'unread-rows',
  'hidden-ids': 'ids-taken-as-blank',
  overwritten: 'cells-overwritten',
  'cut-short': 'source-cut-short',
  contradiction: 'later-source-differs',
  untested: 'source-untested',
  'future-date': 'future-date-outranks',
} as const;

/** Where release 1 lost rows, or read a value that the source does not hold. */
const MISREADINGS: readonly string[] = ['inside-quotes', 'uncalculated'];

function matter(
  kind: keyof typeof FINDING_CODES,
  key: string,
  seq: Seq,
  words: { label: string; fact: string; ask: string },
): Matter {
  const { label, fact, ask } = words;
  const finding = { code: FINDING_CODES[kind], severity: 'warning', message: fact, seq } as const;
  return { kind, key, label, todo: `${ask} ${fact}`, facts: { seq }, finding };
}

function* corrections(state: RecordsState): Iterable<Matter> {
  for (const { seq, run, command, inputs, rows, reason } of summariseVoids(state)) {
    const what = `${command}${inputs.length > 0 ? ` of ${inputs.join(', ')}` : ''}`;
    const fact = `Run ${run} (${what}) was voided, taking back ${plural(rows, 'row')}, for the reason ${quoted(reason)}.`;
    yield matter('void', String(run), seq, {
      label: `the voiding of run ${run}`,
      fact,
      ask: 'Accept or question a voided run.',
    });
  }
  for (const { seq, address, name, reason } of summariseWithheld(state)) {
    const fact = `${name} was withheld, for the reason ${quoted(reason)}, so nothing that rests on it is verified.`;
    yield matter('withheld', address, seq, {
      label: `the withholding of ${name}`,
      fact,
      ask: 'Accept a withheld source, or ask for it.',
    });
  }
}

/** Whether another reading of the file, into the same field, takes this sheet, member, list or table. */
function isReadElsewhere(unread: Unread, reading: FinishedReading, ofSource: readonly FinishedReading[]): boolean {
  if (!('name' in unread)) return false;
  return ofSource.some(({ latest, columns, effects }) => {
    if (!effects || latest === reading.latest || latest.scope !== reading.latest.scope) return false;
    const reader = latest.recipe?.body?.reader;
    if (unread.code === 'member') return reader?.member === unread.name;
    if (reader?.member !== reading.latest.recipe?.body?.reader.member) return false;
    const path = reader?.settings?.path;
    return [columns?.sheet, Array.isArray(path) && path.join('.'), ...(reader?.sheets ?? [])].includes(unread.name);
  });
}

function* unreadInSources({ reperformance }: RecordsState): Iterable<Matter> {
  const bySource = groupBy(reperformance.readings, ({ source }) => source.address);
  for (const reading of reperformance.readings) {
    for (const unread of reading.effects?.unread ?? []) {
      const holdsBack = unread.looksLikeRows && (reading.latest.recipe !== null || MISREADINGS.includes(unread.code));
      if (!holdsBack || isReadElsewhere(unread, reading, bySource.get(reading.source.address)!)) continue;
      yield unreadMatter(reading.source, unread, reading.effects!.unit);
    }
  }
}

function unreadMatter(source: { address: string; name: string; seq: Seq }, unread: Unread, unit: string): Matter {
  const part = 'name' in unread ? unread.name : 'count' in unread ? `${unread.line}+${unread.count}` : unread.line;
  return matter('unread', `${source.address}/${unread.code}/${part}`, source.seq, {
    label: `what went unread in ${source.name}`,
    fact: `${source.name}: ${describeUnread(unread, unit)}`,
    ask: 'Look at what went unread, and accept it or have it read.',
  });
}

function* erasures({ reperformance }: RecordsState): Iterable<Matter> {
  for (const { source, batches, effects } of reperformance.readings) {
    if (!effects) continue;
    const [{ seq, recipe }] = batches;
    const { hidden, overwritten } = describeErasures(recipe?.body ?? null, effects);
    if (hidden) {
      yield matter('hidden-ids', String(seq), seq, {
        label: `the ids taken as blank in ${source.name}`,
        fact: `${source.name}: ${hidden}`,
        ask: 'Have real ids stamped, or accept that these are none.',
      });
    }
    if (overwritten) {
      yield matter('overwritten', String(seq), seq, {
        label: `the cells overwritten in ${source.name}`,
        fact: `${source.name}: ${overwritten}`,
        ask: 'Accept or question what a recipe put in place of its source’s words.',
      });
    }
  }
}

function* unreadInMappings(state: RecordsState): Iterable<Matter> {
  const { judges } = state.reperformance;
  const sealed = state.store.standingBatches().filter(({ recipe }) => recipe?.body?.mappings.length);
  for (const { tables = [], sources } of new Set(sealed.map((batch) => judges.of(batch)!.mapping))) {
    for (const [at, { unread, lineUnit }] of tables.entries()) {
      // Another sheet of a mapping's workbook is another mapping, and hides no line of this one.
      const hidden = unread.filter((part) => part.looksLikeRows && !('name' in part));
      yield* hidden.map((part) => unreadMatter(sources[at]!, part, lineUnit));
    }
  }
}

function* aboutWholeSources({ store, reperformance }: RecordsState): Iterable<Matter> {
  for (const pages of unfinishedDownloads(store, reperformance.readings)) {
    const { source, effects } = pages.at(-1)!;
    const others =
      pages.length > 1 ? ` With the ${plural(pages.length - 1, 'page')} before it, rows are still missing.` : '';
    yield matter('cut-short', source.address, source.seq, {
      label: `the missing pages of ${source.name}`,
      fact: `${source.name}: ${describeContinuation(effects!.continuation!)}${others}`,
      ask: 'Ask for the rest of a download, or accept that it is missing.',
    });
  }
  for (const { reading, count } of reperformance.completeness.contradicting) {
    const { source, latest } = reading;
    yield matter('contradiction', String(latest.seq), latest.seq, {
      label: `the values that ${source.name} tells against`,
      fact: `${source.name} tells against ${plural(count, 'current value')} of ${latest.dataset}.${latest.field} that it was not stamped for.`,
      ask: 'Have a later source stamped in full, or accept the earlier values.',
    });
  }
  for (const { source, batches, latest, effects } of reperformance.readings) {
    if ((effects && effects.rows !== null) || batches.some(({ runs }) => runs.length > 0)) continue;
    yield matter('untested', String(latest.seq), latest.seq, {
      label: `the untested source ${source.name}`,
      fact: `${source.name} was enclosed by a stamp with no rows, and could not be tested against ${latest.dataset}.${latest.field}.`,
      ask: 'Read a source that nothing was stamped from, and accept it.',
    });
  }
}

function* futureDates(state: RecordsState): Iterable<Matter> {
  for (const batch of futureBatches(state)) {
    const count = countOutranking(state, batch);
    if (count === 0) continue;
    yield matter('future-date', String(batch.seq), batch.seq, {
      label: `the future date of entry ${batch.seq}`,
      fact: `For ${plural(count, 'record')} of ${batch.dataset}.${batch.field}, a row dated later than the seal outranks a different one that was stamped after it.`,
      ask: 'Have a wrongly dated run voided, or accept its date.',
    });
  }
}

export function openMatters(state: RecordsState): Matter[] {
  const all = [
    ...corrections(state),
    ...unreadInSources(state),
    ...erasures(state),
    ...futureDates(state),
    ...unreadInMappings(state),
    ...(state.context.scope === 'proof' ? [] : aboutWholeSources(state)),
  ];
  return [...new Map(all.map((each) => [`${each.kind} ${each.key}`, each])).values()];
}
