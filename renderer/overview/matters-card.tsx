import type { ReactElement } from 'react';
import { useRequest } from '../bridge/use-request.js';
import { ConcludeButton, MatterBadge } from '../conclusions/conclude-button.js';
import { Card, DataTable, Text } from '../ui/index.js';

/** Voided runs, withheld sources, unread content and the like: each holds back `pass` until it is accepted. */
export function MattersCard(): ReactElement | null {
  const matters = useRequest('conclusions.matters', {}).data ?? [];
  if (matters.length === 0) return null;
  return (
    <Card title="Matters to accept or question">
      <DataTable
        label="Matters"
        rows={matters}
        columns={[
          { header: 'Matter', cell: ({ todo }) => <Text>{todo}</Text> },
          { header: 'Conclusion', cell: ({ state }) => <MatterBadge state={state} /> },
          {
            header: '',
            cell: ({ kind, key, todo }) => (
              <span data-matter={`${kind}:${key}`}>
                <ConcludeButton subject={{ type: 'group', kind, key }} noun="matter">
                  <p>
                    <Text>{todo}</Text>
                  </p>
                </ConcludeButton>
              </span>
            ),
          },
        ]}
      />
    </Card>
  );
}
