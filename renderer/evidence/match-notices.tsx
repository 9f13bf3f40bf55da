import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import type { Output } from '../bridge/call.js';
import { CopyButton, Notice, Text } from '../ui/index.js';

const IDS_NAMED = 3;

function IdsNotice({ ids, outcome }: { ids: readonly string[]; outcome: string }): ReactElement | null {
  if (ids.length === 0) return null;
  return (
    <Notice tone="warn" title={`${plural(ids.length, 'id')} ${outcome}`}>
      <Text>{ids.slice(0, IDS_NAMED).join(', ') + (ids.length > IDS_NAMED ? '…' : '')}</Text>
      <CopyButton text={ids.join('\n')} label={`Copy the ids that were ${outcome}`} />
    </Notice>
  );
}

/** Says where the list is not exactly what was asked for, so that nobody concludes on a record that only looks right. */
export function MatchNotices({ listed }: { listed: Output<'records.select'> }): ReactElement {
  return (
    <>
      <IdsNotice ids={listed.unmatched} outcome="not found" />
      <IdsNotice ids={listed.matchedLoosely} outcome="found only with other case or punctuation" />
      {listed.onlyResembles && <p className="small toned tone-warn">No exact match. These ids are similar.</p>}
    </>
  );
}
