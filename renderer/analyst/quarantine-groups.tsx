import type { ReactElement, ReactNode } from 'react';
import { describeGroup, type QuarantineGroup } from '../../core/author/portable/quarantine-groups.js';
import { DataTable } from '../ui/index.js';
import { troubleText, type FieldLabels } from './words.js';

const IDS_NAMED = 3;

interface Props<Group> {
  readonly groups: readonly Group[];
  readonly labels?: FieldLabels;
  readonly actions?: (group: Group) => ReactNode;
}

export function QuarantineGroups<Group extends QuarantineGroup>({
  groups,
  labels,
  actions,
}: Props<Group>): ReactElement {
  return (
    <DataTable
      label="Quarantine by reason"
      rows={groups}
      columns={[
        { header: 'Why', cell: describeGroup },
        { header: 'Ids', cell: ({ ids }) => ids.slice(0, IDS_NAMED).join('\n'), mono: true },
        { header: 'What to do', cell: ({ remedy }) => troubleText(remedy, labels) },
        ...(actions ? [{ header: '', cell: actions }] : []),
      ]}
    />
  );
}
