import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import type { RecordFilter } from '../../core/verifier/records/views.js';
import { Button, Dialog, TextField } from '../ui/index.js';
import { pastedIds } from './pasted-ids.js';

interface FilterDialogProps {
  readonly filter: RecordFilter;
  readonly onApply: (filter: RecordFilter) => void;
  readonly onClose: () => void;
}

export function RecordFilterDialog({ filter, onApply, onClose }: FilterDialogProps): ReactElement {
  const [pasted, setPasted] = useState(filter.ids?.join('\n') ?? '');
  const [value, setValue] = useState(filter.value ?? '');
  const [token, setToken] = useState(filter.token ?? '');
  const ids = pastedIds(pasted);
  const apply = (): void => {
    onApply({ ids: ids.length > 0 ? ids : undefined, value: value || undefined, token: token.trim() || undefined });
    onClose();
  };
  return (
    <Dialog
      title="Filter the records"
      onClose={onClose}
      onSubmit={apply}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Apply
          </Button>
        </>
      }
    >
      <TextField
        label="List of ids"
        multiline
        mono
        rows={7}
        value={pasted}
        onChange={setPasted}
        hint={
          ids.length > 0 ? plural(ids.length, 'id') : 'Paste a column from a spreadsheet, or ids with commas between.'
        }
      />
      <TextField label="Value" value={value} onChange={setValue} hint="The whole stored value, exactly." />
      <TextField label="Token" mono value={token} onChange={setToken} placeholder="lin:…" />
    </Dialog>
  );
}
