import { useState, type ReactElement } from 'react';
import type { Source } from '../../core/format/log/shared-entries.js';
import { visible } from '../../core/platform/portable/text.js';
import { call } from '../bridge/call.js';
import { chooseSaveTarget } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { ActionStatus, Button, Icon } from '../ui/index.js';

interface Props {
  readonly source: Source;
  readonly canSave: boolean;
}

export function SourceHeader({ source: { address, name }, canSave }: Props): ReactElement {
  const saving = useAction();
  const [saved, setSaved] = useState<string>();
  const save = (): Promise<void> =>
    saving.attempt(async (options) => {
      setSaved(undefined);
      const target = await chooseSaveTarget({ title: 'Save a copy of the source', defaultName: name.slice(-200) });
      if (!target) return;
      await call('viewers.save', { address, target: target.handle }, options);
      setSaved(address);
    });

  return (
    <>
      <div className="viewer-header">
        <Icon name="file" />
        <strong className="grow ellipsis" title={visible(name)}>
          {visible(name)}
        </strong>
        <span className="muted small" role="status">
          {saved === address && 'Saved'}
        </span>
        <Button small variant="quiet" icon="save" disabled={!canSave || saving.busy} onClick={() => void save()}>
          Save a copy
        </Button>
      </div>
      <ActionStatus action={saving} />
    </>
  );
}
