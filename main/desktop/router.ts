// The only module that touches ipcMain. It checks who is asking, then what is asked.
import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from 'electron';
import { z } from 'zod';
import { parseRequest } from '../ipc/contract.js';
import { grantFile } from '../ipc/file-handles.js';
import { CHANNELS, type Reply } from '../ipc/messages.js';
import { failure, replyWith } from '../ipc/reply.js';
import { APP_PAGE } from './app-protocol.js';
import type { DesktopHandlers } from './desktop-handlers.js';
import type { EngineProcess } from './engine-process.js';

const STRANGER: Reply = { ok: false, code: 'bad-sender', message: "Only Tieout's own window may ask." };

export function routeRequests(page: WebContents, desktop: DesktopHandlers, engine: EngineProcess): void {
  const isOurPage = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    sender === page && senderFrame === page.mainFrame && senderFrame.url === APP_PAGE;

  ipcMain.handle(CHANNELS.request, (event, id: unknown, rawName: unknown, rawInput: unknown) => {
    if (!isOurPage(event) || typeof id !== 'number') return STRANGER;
    try {
      const { name, input } = parseRequest(rawName, rawInput);
      if (name in desktop) return replyWith(() => desktop[name as keyof DesktopHandlers](input as never));
      return engine.request(id, name, input);
    } catch (error) {
      return failure(error);
    }
  });

  ipcMain.on(CHANNELS.cancel, (event, id: unknown) => {
    if (isOurPage(event) && typeof id === 'number') engine.cancel(id);
  });

  ipcMain.handle(CHANNELS.drop, (event, paths: unknown) =>
    isOurPage(event)
      ? z
          .array(z.string())
          .parse(paths)
          .map((path) => grantFile(path, 'read'))
      : [],
  );
}
