import type { ReactElement } from 'react';
import type { CopyComparison } from '../../core/format/outside/own-copy.js';
import { formatCount } from '../../core/platform/portable/text.js';
import { differenceCells, differenceColumns } from '../../core/verifier/portable/copy-words.js';
import { DataTable } from '../ui/index.js';

type Listed = Pick<CopyComparison, 'of' | 'differences' | 'differing' | 'undecided'>;

export function Differences({ comparison }: { comparison: Listed }): ReactElement | null {
  const { of, differences, differing, undecided } = comparison;
  if (differences.length === 0) return null;
  const columns = differenceColumns(of).map((header, at, all) => ({
    header,
    cell: (difference: Listed['differences'][number]) => differenceCells(difference)[at],
    mono: at === 0,
    numeric: at === all.length - 1,
  }));
  return (
    <div className="outside-differences stack tight">
      <DataTable label="Differences" rows={differences} columns={columns} />
      {differing + undecided > differences.length && (
        <p className="small muted">{`The first ${formatCount(differences.length)} of ${formatCount(differing + undecided)} are listed here.`}</p>
      )}
    </div>
  );
}
