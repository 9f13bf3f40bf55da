import { useState, type ReactElement } from 'react';
import { LedgerChooser } from './ledger-chooser.js';
import { LedgerScreen } from './ledger-screen.js';
import type { Ledger } from './ledger.js';
import './analyst.css';

export function AnalystScreen(): ReactElement {
  const [ledger, setLedger] = useState<Ledger>();
  return ledger ? (
    <LedgerScreen key={ledger.id} ledger={ledger} onClose={() => setLedger(undefined)} />
  ) : (
    <LedgerChooser onOpen={setLedger} />
  );
}
