// Answers are the client's word. They are no items: nothing verifies one, and none settles anything.
import { parseBody } from '../../format/log/body.js';
import { emptyCounts } from '../../format/portable/status.js';
import { ANSWER_KIND, answerBody } from '../../format/review/answer.js';
import { plural } from '../../platform/portable/text.js';
import type { EvidenceKind, KindResult } from '../kinds/kind.js';
import type { ClientAnswer } from '../review/views.js';

export interface AnswersResult extends KindResult {
  answersTo(exception: string): readonly ClientAnswer[];
}

export const answersKind: EvidenceKind<AnswersResult> = {
  name: 'answers',
  title: "The client's answers",
  noun: ['answer', 'answers'],
  entryKinds: [ANSWER_KIND],
  startCheck() {
    const byException = new Map<string, ClientAnswer[]>();
    return {
      accept({ body }) {
        const { exception, answer, answered_by: by, recorded_at: at } = parseBody(body, answerBody);
        if (!byException.get(exception)?.push({ answer, by, at })) byException.set(exception, [{ answer, by, at }]);
      },
      finish: async () => ({
        counts: emptyCounts(),
        findings: () => [],
        groups: () => [],
        forEachItem: () => {},
        statusOf: () => undefined,
        labelOf: () => undefined,
        tables: () => [],
        notes:
          byException.size > 0
            ? [`The client has answered ${plural(byException.size, 'exception')}; an answer is the client's word.`]
            : [],
        answersTo: (exception) => byException.get(exception) ?? [],
      }),
    };
  },
};
