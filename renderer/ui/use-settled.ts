import { useEffect, useRef, useState } from 'react';

/** Just longer than the repeat of a key that is held down. */
const PAUSE_MS = 40;

/** What the user typed. A change takes effect at once, unless it comes in a burst: then it waits for the pause. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  const changedAt = useRef(-Infinity);
  useEffect(() => {
    const isInBurst = text !== '' && performance.now() - changedAt.current < PAUSE_MS;
    if (text !== '') changedAt.current = performance.now();
    if (!isInBurst) return setSettled(text);
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return text === '' ? '' : settled;
}
