// Ids as a spreadsheet or a typist may have changed them. This only finds rows to show; nothing is verified by it.

/** Without case, ASCII punctuation or leading zeros. */
export function looseId(id: string): string {
  return id
    .replace(/[^0-9a-z\x80-\uffff]/gi, '')
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/^0+/, '');
}

/** Equal for ids with the same `looseId`, and quick enough for millions of them. */
export function looseHash(id: string): number {
  let hash = 0;
  for (let at = 0; at < id.length; at++) {
    const code = id.charCodeAt(at);
    const lower = code | 32;
    // A leading zero leaves the hash at zero.
    if (code >= 48 && code <= 57) hash = (Math.imul(hash, 16777619) + code - 48) | 0;
    else if (code >= 128 || (lower >= 97 && lower <= 122)) hash = (Math.imul(hash, 16777619) + lower) | 0;
  }
  return hash;
}
