import type { PickedFile } from '../../main/ipc/file-handles.js';
import { bridge, call, type Input } from './call.js';

export type { PickedFile };

export interface FileChoice {
  readonly title: string;
  readonly kind?: 'file' | 'folder';
  readonly filters?: Input<'desktop.choose'>['filters'];
}

export async function chooseFile({ title, kind = 'file', filters }: FileChoice): Promise<PickedFile | undefined> {
  return (await call('desktop.choose', { title, kind, filters, several: false }))[0];
}

export function chooseFiles({ title, kind = 'file', filters }: FileChoice): Promise<PickedFile[]> {
  return call('desktop.choose', { title, kind, filters, several: true });
}

export function chooseSaveTarget(choice: Input<'desktop.chooseTarget'>): Promise<PickedFile | undefined> {
  return call('desktop.chooseTarget', choice);
}

export function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  return bridge.drop([...transfer.files]);
}

export function revealFile(handle: string): Promise<void> {
  return call('desktop.reveal', { file: handle });
}

export function copyText(text: string): Promise<void> {
  return call('desktop.copy', { text });
}
