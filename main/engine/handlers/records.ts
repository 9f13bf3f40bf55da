import { describeRecord } from '../../../core/audit/trace/narrative.js';
import type { Source } from '../../../core/format/log/shared-entries.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { formatOf } from '../../../core/sources/format.js';
import { recordsKind } from '../../../core/verifier/records/kind.js';
import type { HistoryRow, RecordBook, RecordRow, TokenSummary } from '../../../core/verifier/records/views.js';
import type { ReviewState } from '../../../core/verifier/review/views.js';
import type { recordsRequests } from '../../ipc/contracts/records.js';
import type { Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';
import { matchesIn } from '../matches.js';
import { ownReview, signInto } from '../own-review.js';
import { openQuotations, quoted, signOffQuotations } from '../quotations.js';
import { nextUnreviewed, select, selectionOf } from '../selections.js';
import { conclusionOnToken, matchingTokens } from '../token-list.js';

const TOKENS_OF_A_SOURCE = 20;

export interface ListedRecord extends RecordRow {
  readonly label: string;
  readonly conclusion: ReviewState;
  /** Signed off with its token, and not by itself. */
  readonly throughToken: boolean;
}

export interface ListedToken extends TokenSummary {
  readonly conclusion: ReviewState;
}

function listed(engagement: Engagement, row: RecordRow): ListedRecord {
  const conclusion = engagement.conclusionAt(row.seq);
  const throughToken = conclusion === 'signed-off' && !engagement.view().settlement!.isSignedOffItself(row.seq);
  return { ...row, label: engagement.examination.records.label(row.index), conclusion, throughToken };
}

function listedToken(engagement: Engagement, summary: TokenSummary): ListedToken {
  return { ...summary, conclusion: conclusionOnToken(engagement, summary.token) };
}

/** The current row of a token's first record, to open its source at a place where it was read. */
function exampleOf(records: RecordBook, token: string): HistoryRow | undefined {
  const seq = records.entriesOfToken(token).at(0)?.[0];
  const index = seq === undefined ? undefined : records.recordAt(seq);
  return index === undefined ? undefined : records.detail(index).history.find((step) => step.seq === seq);
}

function matchingSources({ examination }: Engagement, search: string): Source[] {
  const wanted = search.trim().toLowerCase();
  const matches = ({ name, origin, address }: Source): boolean =>
    [name, origin, address].some((text) => text?.toLowerCase().includes(wanted));
  const all = [...examination.sources.values()];
  return wanted ? all.filter(matches) : all;
}

function found<T>(thing: T | undefined, what: string): T {
  if (thing === undefined) throw new TieoutError('not-found', `This bundle has no such ${what}.`);
  return thing;
}

export const handlers = {
  /** Each of these reads every record the first time, and is quick after that. */
  'records.warmUp'(_input, { engagement }) {
    const { records } = engagement().examination;
    records.tokens();
    records.select();
    records.select({ search: records.row(0).id });
  },
  'records.select'(query, { engagement }) {
    const { id, indexes } = select(engagement(), query);
    const { records } = engagement().examination;
    const { search, ids = [] } = query.filter;
    const first = indexes.at(0);
    const unmatched = new Set(ids.length > 0 ? records.unmatched(ids) : []);
    return {
      selection: id,
      count: indexes.length,
      first,
      unmatched: [...unmatched],
      // Ignoring punctuation can find another parcel: block 1, lot 23 for block 12, lot 3.
      matchedLoosely: ids.filter((each) => !unmatched.has(each) && records.find(each).length === 0),
      onlyResembles: search !== undefined && first !== undefined && records.row(first).id !== search.trim(),
    };
  },
  'records.page'({ selection, offset, limit }, { engagement }) {
    const indexes = selectionOf(engagement(), selection).indexes.subarray(offset, offset + limit);
    return Array.from(indexes, (index) => listed(engagement(), engagement().examination.records.row(index)));
  },
  'records.position': ({ selection, index }, { engagement }) =>
    selectionOf(engagement(), selection).indexes.indexOf(index),
  'records.nextUnreviewed': ({ selection, after }, { engagement }) => nextUnreviewed(engagement(), selection, after),
  'records.detail'({ index }, { engagement }) {
    const { records } = engagement().examination;
    const record = records.detail(index);
    const { conclusion, throughToken } = listed(engagement(), record);
    const withheld = records.withheld().map(({ address }) => address);
    return { record, conclusion, throughToken, withheld, narrative: describeRecord(record) };
  },

  'records.countMatches'(_input, { engagement }) {
    const counts = { agrees: 0, differs: 0, mentioned: 0, 'not-found': 0 };
    for (const match of matchesIn(engagement().examination).values()) counts[match]++;
    return counts;
  },
  'records.quotations'({ selection, offset, limit }, { engagement }) {
    const open = openQuotations(engagement(), selectionOf(engagement(), selection).indexes);
    return {
      total: open.length,
      rows: Array.from(open.subarray(offset, offset + limit), (index) =>
        quoted(engagement().examination.records, index),
      ),
      isCompleted: Boolean(ownReview(engagement())?.completion),
    };
  },
  'records.signOffQuotations': ({ engagement, ...request }, context) =>
    signInto(engagement, context, (review) => signOffQuotations(review, request)),

  'records.countTokens': (query, { engagement }) => ({
    count: matchingTokens(engagement(), query).length,
    total: engagement().examination.records.tokens().length,
  }),
  'records.tokens': ({ query, offset, limit }, { engagement }) =>
    matchingTokens(engagement(), query)
      .slice(offset, offset + limit)
      .map((summary) => listedToken(engagement(), summary)),
  'records.tokenKeys': ({ query, from, to }, { engagement }) =>
    matchingTokens(engagement(), query)
      .slice(from, to)
      .map(({ token }) => token),
  'records.nextUnreviewedToken'({ query, after }, { engagement }) {
    const tokens = matchingTokens(engagement(), query);
    const start = tokens.findIndex(({ token }) => token === after);
    for (let step = 1; step <= tokens.length; step++) {
      const position = (start + step) % tokens.length;
      const { token } = tokens[position];
      if (conclusionOnToken(engagement(), token) === 'unreviewed') return { position, token };
    }
    return null;
  },
  'records.token'({ token }, { engagement }) {
    const { records } = engagement().examination;
    const summary = found(
      records.tokens().find((each) => each.token === token),
      'token',
    );
    return {
      ...listedToken(engagement(), summary),
      isWithheld: records.withheld().some(({ address }) => address === summary.sourceAddress),
      example: exampleOf(records, token),
      subject: { type: 'group', kind: recordsKind.name, key: token } as const,
      // A token does not cover the columns, so its records may have been read from several.
      readings: records.completeness().filter(({ source }) => source.address === summary.sourceAddress),
    };
  },

  'records.mappingVersions': (_input, { engagement }) =>
    engagement()
      .examination.records.mappings()
      .map(({ lines, ...mapping }) => ({ ...mapping, lines: lines.length })),
  'records.mapping': ({ version }, { engagement }) =>
    found(
      engagement()
        .examination.records.mappings()
        .find((each) => each.version === version),
      'mapping',
    ),

  'records.countSources': ({ search }, { engagement }) => matchingSources(engagement(), search).length,
  'records.sources': ({ search, offset, limit }, { engagement }) =>
    matchingSources(engagement(), search).slice(offset, offset + limit),
  /** The source with this address among those that match, or else the first of them. */
  'records.locateSource'({ search, address }, { engagement }) {
    const sources = matchingSources(engagement(), search);
    const position = Math.max(
      0,
      sources.findIndex((source) => source.address === address),
    );
    return sources.length > 0 ? { position, address: sources[position].address } : undefined;
  },
  async 'records.source'({ address }, { engagement }) {
    const { sources, evidence, records } = engagement().examination;
    const source = found(sources.get(address), 'source');
    const { state, contentKind } = await evidence.blobs.check(address);
    const tokens = records.tokens().filter(({ sourceAddress }) => sourceAddress === address);
    return {
      source,
      state,
      format: formatOf(source.name, contentKind),
      tokens: tokens.slice(0, TOKENS_OF_A_SOURCE),
      tokenCount: tokens.length,
    };
  },
} satisfies Handlers<typeof recordsRequests>;
