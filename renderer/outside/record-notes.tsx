import type { ReactNode } from 'react';
import { useEngagement } from '../app/engagement.js';
import { useRequest } from '../bridge/use-request.js';
import { Notice } from '../ui/index.js';

/** What own copies, and the signatures on its source, say about one record. */
export function OutsideNotes({ record }: { record: number }): ReactNode {
  const { own_copies: copies, signed_pdfs: signed } = useEngagement().summary.outside;
  const { data, loading } = useRequest('outside.onRecord', copies.length + signed.length > 0 ? { record } : null);
  return (loading ? [] : (data ?? [])).map(({ tone, title, text }, at) => (
    <Notice key={at} tone={tone} title={title}>
      {text}
    </Notice>
  ));
}
