import { useState, type ReactElement } from 'react';
import { meaningOf } from './glossary.js';
import { HelpDialog } from './help-dialog.js';

/** A word that opens the glossary at its meaning. `of` is the term, if that is not the word as written. */
export function Term({ of, children }: { of?: string; children: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const term = of ?? children;
  return (
    <>
      <button type="button" className="term" title={meaningOf(term)} onClick={() => setOpen(true)}>
        {children}
      </button>
      {isOpen && <HelpDialog topic="glossary" term={term} onClose={() => setOpen(false)} />}
    </>
  );
}
