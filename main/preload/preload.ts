import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, type Bridge } from '../ipc/messages.js';

const bridge: Bridge = {
  request: (id, name, input) => ipcRenderer.invoke(CHANNELS.request, id, name, input),
  cancel: (id) => ipcRenderer.send(CHANNELS.cancel, id),
  // Only a File that the user dropped has a path; one that the page made has none.
  drop: (files) =>
    ipcRenderer.invoke(CHANNELS.drop, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_event, message) => listener(message)),
};

contextBridge.exposeInMainWorld('tieout', bridge);
