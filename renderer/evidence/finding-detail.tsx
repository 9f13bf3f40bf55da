import type { ReactElement } from 'react';
import type { Finding } from '../../core/format/portable/status.js';
import { Facts, Notice, Text } from '../ui/index.js';

export function FindingNotice({ finding: { severity, code, message } }: { finding: Finding }): ReactElement {
  const isError = severity === 'error';
  return (
    <Notice tone={isError ? 'bad' : 'warn'} title={isError ? 'Error' : 'Warning'}>
      <Text>{message}</Text>
      <div className="muted small">Finding code: {code}</div>
    </Notice>
  );
}

/** A finding that is about no one record. */
export function FindingDetailPane({ finding }: { finding: Finding }): ReactElement {
  const { id, path, seq, severity } = finding;
  return (
    <>
      <div className="detail-header">
        <h2>Finding</h2>
      </div>
      <div className="pane-body stack" tabIndex={0}>
        <FindingNotice finding={finding} />
        <Facts
          items={[
            id !== undefined && [
              'Id',
              <code>
                <Text>{id}</Text>
              </code>,
            ],
            path !== undefined && [
              'File',
              <code>
                <Text>{path}</Text>
              </code>,
            ],
            seq !== undefined && ['Log entry', String(seq)],
          ]}
        />
        <p className="muted">
          {severity === 'error'
            ? 'An error fails the verdict, and no conclusion can clear it.'
            : finding.code === 'omitted'
              ? 'No conclusion can clear this, and the verdict cannot be a pass while it stands. Ask the analyst to add the record, or to declare why the source was stamped only in part.'
              : 'A warning does not fail the verdict.'}
        </p>
      </div>
    </>
  );
}
