// The links that lead from a source to a value. A record and a token show the same ones.
import type { ReactElement, ReactNode } from 'react';
import type { Source } from '../../core/format/log/shared-entries.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { SourceColumns } from '../../core/verifier/records/views.js';
import { useNavigation } from '../app/navigation.js';
import { Term } from '../help/term.js';
import { Badge, Hash, Icon, Text, type IconName } from '../ui/index.js';

export function Chain({ children }: { children: ReactNode }): ReactElement {
  return (
    <ol className="chain" aria-label="Lineage">
      {children}
    </ol>
  );
}

export function ChainLink({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <li>
      <span className="chain-mark">
        <Icon name={icon} size={13} />
      </span>
      <div className="chain-title">{title}</div>
      {children}
    </li>
  );
}

interface SourceLinkProps {
  readonly source: Source | null;
  readonly address: string | null;
  readonly isWithheld: boolean;
}

export function SourceLink({ source, address, isWithheld }: SourceLinkProps): ReactElement {
  const { go } = useNavigation();
  return (
    <ChainLink icon="document" title="Source">
      {source ? (
        <>
          <button type="button" className="link" onClick={() => go({ list: 'sources', address: source.address })}>
            <Text>{source.name}</Text>
          </button>{' '}
          {isWithheld && (
            <Badge tone="warn" icon="lock">
              Withheld
            </Badge>
          )}
          <div className="muted small" title={`Retrieved ${formatInstant(source.retrieved_at)}`}>
            {source.origin ? (
              <>
                Stated origin: <Text>{source.origin}</Text>
              </>
            ) : (
              <Badge tone="warn" icon="warning">
                No origin given
              </Badge>
            )}
          </div>
        </>
      ) : (
        <div>
          {address ? (
            <>
              Not enclosed: <Hash value={address} label="address" />
            </>
          ) : (
            'None was recorded.'
          )}
        </div>
      )}
    </ChainLink>
  );
}

/** "column “New zone”, by “Parcel”". */
export function ColumnsRead({ columns }: { columns: SourceColumns }): ReactElement {
  return (
    <>
      column “<Text>{columns.raw_column}</Text>”, by id in “<Text>{columns.id_columns.join('” + “')}</Text>”
      {columns.sheet !== null && (
        <>
          , on sheet “<Text>{columns.sheet}</Text>”
        </>
      )}
    </>
  );
}

export function TransformLink({ transformId }: { transformId: string }): ReactElement {
  return (
    <ChainLink icon="arrow" title={<Term>Transform</Term>}>
      <code>
        <Text>{transformId}</Text>
      </code>
    </ChainLink>
  );
}

export function MappingVersion({ version }: { version: string }): ReactElement {
  const { go } = useNavigation();
  return (
    <button type="button" className="link mono" onClick={() => go({ list: 'mappings', version })}>
      <Text>{version}</Text>
    </button>
  );
}

/** `matches` is the outcome of the reviewer's own Recompute, if they have run it. */
export function RecomputedBadge({ matches }: { matches: boolean | undefined }): ReactElement | null {
  if (matches === undefined) return null;
  return matches ? (
    <Badge tone="good" icon="refresh">
      Matched here
    </Badge>
  ) : (
    <Badge tone="bad" icon="cross">
      Did not match here
    </Badge>
  );
}
