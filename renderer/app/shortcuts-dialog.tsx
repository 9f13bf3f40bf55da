import type { ReactElement } from 'react';
import { DataTable, Dialog } from '../ui/index.js';
import { SHORTCUTS } from './commands.js';

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <DataTable
        label="Shortcuts"
        rows={SHORTCUTS}
        columns={[
          { header: 'Key', cell: ({ key }) => <kbd>{key}</kbd> },
          { header: 'What it does', cell: ({ does }) => does },
        ]}
      />
      <p className="muted">
        These work whenever you are not typing; <kbd>Esc</kbd> leaves a note. In a list, the arrow keys, <kbd>Home</kbd>{' '}
        and <kbd>End</kbd> move too.
      </p>
    </Dialog>
  );
}
