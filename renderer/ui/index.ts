import './theme.css';
import './controls.css';
import './layout.css';

export { Button, IconButton, classes } from './button.js';
export { DataTable, type Column } from './data-table.js';
export { Dialog } from './dialog.js';
export { ActionStatus, EmptyState, ErrorNotice, Loaded, Notice, ProgressBar, Spinner } from './feedback.js';
export { Checkbox, SearchBox, SelectField, TextField } from './fields.js';
export { DropZone, FileField } from './file-field.js';
export { Icon, type IconName } from './icon.js';
export { Card, Facts, Page } from './page.js';
export { Panes } from './panes.js';
export { Badge, StatusBadge, StatusBar, StatusMark, type Tone } from './status.js';
export { Tabs } from './tabs.js';
export { CopyButton, Hash, Text, shortHash, withShortHashes } from './text.js';
export { VirtualList, type SelectKeys } from './virtual-list.js';
