import type { z } from 'zod';
import { recordsKind } from '../../core/verifier/records/kind.js';
import type { TokenSummary } from '../../core/verifier/records/views.js';
import type { ReviewState } from '../../core/verifier/review/views.js';
import type { tokenQuery } from '../ipc/contracts/records.js';
import type { Engagement, EngagementView } from './engagement.js';

type TokenQuery = z.output<typeof tokenQuery>;

const lastAnswers = new WeakMap<EngagementView, { key: string; tokens: readonly TokenSummary[] }>();

export function conclusionOnToken(engagement: Engagement, token: string): ReviewState {
  return engagement.view().settlement?.stateOfGroup(recordsKind.name, token) ?? 'unreviewed';
}

export function matchingTokens(engagement: Engagement, query: TokenQuery): readonly TokenSummary[] {
  const { records, finished } = engagement.examination;
  const [view, key] = [engagement.view(), JSON.stringify(query)];
  const last = lastAnswers.get(view);
  if (finished && last?.key === key) return last.tokens;
  const { status, conclusion } = query;
  const wanted = query.search.trim().toLowerCase();
  const tokens = records
    .tokens()
    .filter(
      ({ token, source, transformId, mappingVersion, counts }) =>
        (!status || counts[status] > 0) &&
        (!conclusion || conclusionOnToken(engagement, token) === conclusion) &&
        (!wanted ||
          [token, source?.name, transformId, mappingVersion].some((text) => text?.toLowerCase().includes(wanted))),
    );
  lastAnswers.set(view, { key, tokens });
  return tokens;
}
