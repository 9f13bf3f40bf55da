import { useId, useState, type DragEvent, type ReactElement, type ReactNode } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import { chooseFile, droppedFiles, type FileChoice, type PickedFile } from '../bridge/files.js';
import { Button, IconButton, classes } from './button.js';

interface DropZoneProps {
  readonly onDrop: (files: PickedFile[]) => void;
  readonly className?: string;
  readonly children: ReactNode;
}

export function DropZone({ onDrop, className, children }: DropZoneProps): ReactElement {
  const [isOver, setOver] = useState(false);
  const claim = (event: DragEvent): boolean => {
    if (!event.dataTransfer.types.includes('Files')) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  return (
    <div
      className={classes('drop-zone', className)}
      data-over={isOver}
      onDragOver={(event) => setOver(claim(event))}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        if (claim(event)) void droppedFiles(event.dataTransfer).then((files) => files.length > 0 && onDrop(files));
      }}
    >
      {children}
    </div>
  );
}

interface FileFieldProps extends Omit<FileChoice, 'title'> {
  readonly label: string;
  readonly hint?: ReactNode;
  readonly value: PickedFile | undefined;
  readonly onChange: (file: PickedFile | undefined) => void;
}

export function FileField({ label, hint, value, onChange, kind, filters }: FileFieldProps): ReactElement {
  const id = useId();
  const choose = async (): Promise<void> => {
    const file = await chooseFile({ title: label, kind, filters });
    if (file) onChange(file);
  };
  return (
    <div className="field" role="group" aria-labelledby={id}>
      <span id={id} className="field-label">
        {label}
      </span>
      <DropZone className="row" onDrop={([file]) => onChange(file)}>
        <Button icon={kind === 'folder' ? 'folder' : 'file'} aria-label={`Choose: ${label}`} onClick={choose}>
          Choose…
        </Button>
        <span className={classes('ellipsis', !value && 'muted')} title={value && visible(value.path)}>
          {value ? visible(value.name) : 'or drop it here'}
        </span>
        {value && <IconButton small icon="cross" label={`Clear: ${label}`} onClick={() => onChange(undefined)} />}
      </DropZone>
      {hint && <div className="field-hint">{hint}</div>}
    </div>
  );
}
