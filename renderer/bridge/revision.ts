import { createContext, useContext, useState, useSyncExternalStore } from 'react';
import { onWindowEvent } from './call.js';

let revision = 0;
onWindowEvent((event) => {
  if (event.type === 'changed') revision++;
});

/** False inside a screen that is mounted but hidden. */
export const IsShown = createContext(true);

/** A number that grows whenever the engine's answers may have changed. A hidden screen catches up when it is shown. */
export function useRevision(): number {
  const latest = useSyncExternalStore(onWindowEvent, () => revision);
  const [seen, setSeen] = useState(latest);
  const isShown = useContext(IsShown);
  if (isShown && seen !== latest) setSeen(latest);
  return isShown ? latest : seen;
}
