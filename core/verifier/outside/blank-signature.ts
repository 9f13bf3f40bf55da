import type { PdfSignature } from './views.js';

/** A signature of which nothing could be checked. Each check that succeeds fills in its part. */
export function blankSignature(field: string): PdfSignature {
  return {
    field,
    type: 'signature',
    status: 'unchecked',
    doubt: { code: 'unreadable' },
    signer: null,
    root: null,
    signed_at: null,
    time_is_independent: false,
    certificate_expires: null,
    hash: null,
    holds: null,
    covers_whole_file: false,
    added: null,
    revocation_checked: false,
  };
}
