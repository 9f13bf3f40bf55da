import { useState } from 'react';
import type { Subject } from '../../core/verifier/review/views.js';
import { useEngagement } from '../app/engagement.js';

interface Draft {
  readonly note: string;
  /** It was left earlier, and has not been touched since the reviewer came back. */
  readonly isResumed: boolean;
}

/** The unsigned note on one subject of one sealed bundle. It outlasts a move to another record, and a restart. */
export function useDraft(subject: Subject): Draft & { readonly setNote: (note: string) => void } {
  const { summary, id } = useEngagement();
  const named = subject.type === 'entry' ? [subject.seq] : [subject.kind, subject.key];
  const key = `note:${JSON.stringify([summary.seal?.digest ?? id, ...named])}`;
  const [draft, setDraft] = useState<Draft>(() => {
    const note = localStorage.getItem(key) ?? '';
    return { note, isResumed: note !== '' };
  });
  return {
    ...draft,
    setNote(note) {
      setDraft({ note, isResumed: false });
      if (note.trim() === '') localStorage.removeItem(key);
      else localStorage.setItem(key, note);
    },
  };
}
