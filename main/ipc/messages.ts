// What passes between the renderer, the main process and the engine. Failures travel as plain data.
import type { Trouble } from '../../core/author/portable/trouble-words.js';
import type { Progress } from '../../core/platform/work.js';
import type { PickedFile } from './file-handles.js';

export const CHANNELS = {
  request: 'tieout:request',
  cancel: 'tieout:cancel',
  drop: 'tieout:drop',
  event: 'tieout:event',
} as const;

/** The parts of a failure's message, for a screen that has its own words for the remedy. */
export interface FailureFacts {
  readonly file?: string;
  readonly place?: string;
  readonly problem: string;
  readonly trouble?: Trouble;
}

export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly facts?: FailureFacts;
}

export type Reply = { readonly ok: true; readonly value: unknown } | ({ readonly ok: false } & Failure);

export type MenuCommand =
  | 'open-file'
  | 'open-folder'
  | 'open-example'
  | 'close'
  | 'prepare'
  | 'find'
  | 'next-unreviewed'
  | 'sign-off'
  | 'accept'
  | 'exception'
  | 'recompute'
  | 'reset-panes'
  | 'identity'
  | 'trusted-keys'
  | 'guide'
  | 'glossary'
  | 'shortcuts';

export type WindowEvent =
  | { readonly type: 'progress'; readonly id: number; readonly progress: Progress }
  /** Verification ended, or a conclusion or the trust list changed: what is on screen is out of date. */
  | { readonly type: 'changed' }
  | { readonly type: 'engine-stopped' }
  | { readonly type: 'menu'; readonly command: MenuCommand }
  | { readonly type: 'open'; readonly file: PickedFile };

/** All that the preload script gives the page. */
export interface Bridge {
  request(id: number, name: string, input: unknown): Promise<Reply>;
  cancel(id: number): void;
  drop(files: File[]): Promise<PickedFile[]>;
  listen(listener: (event: WindowEvent) => void): void;
}

/** What the engine asks of the main process, which alone can reach the operating system's key store. */
export interface Host {
  canProtect(): boolean;
  protect(text: string): string;
  unprotect(sealed: string): string;
  /** Adds a path to the recent list, and gives the handle by which the window can open it again. */
  noteOpened(path: string): PickedFile;
}

export type ToEngine =
  | { readonly type: 'request'; readonly id: number; readonly name: string; readonly input: unknown }
  | { readonly type: 'cancel'; readonly id: number }
  | { readonly type: 'host-reply'; readonly id: number; readonly reply: Reply }
  | { readonly type: 'open-ahead'; readonly path: string }
  | { readonly type: 'stop' };

export type FromEngine =
  | { readonly type: 'reply'; readonly id: number; readonly reply: Reply }
  | { readonly type: 'progress'; readonly id: number; readonly progress: Progress }
  | { readonly type: 'changed' }
  | { readonly type: 'host'; readonly id: number; readonly method: keyof Host; readonly argument: string };
