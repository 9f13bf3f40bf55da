const BINARY_CONTROLS = /[^\P{Cc}\t\n\f\r]/gu;

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** The start of a file as text, or undefined if it is not text. The bytes may end in the middle of a character. */
export function decodeText(bytes: Uint8Array): string | undefined {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream: true });
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  const isBinary = text.includes('\0') || (text.match(BINARY_CONTROLS)?.length ?? 0) > text.length / 20;
  return isBinary ? undefined : text.replace(/\r\n?/g, '\n');
}
