import { useEffect, useState } from 'react';

/** Just longer than the repeat of a key that is held down. */
const PAUSE_MS = 40;

/** What the user typed, once they pause. Clearing takes effect at once. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), text === '' ? 0 : PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return text === '' ? '' : settled;
}
