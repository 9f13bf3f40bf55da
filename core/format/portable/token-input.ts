/** What is hashed to make a lineage token: `lineage-v1` and the three inputs, joined by NUL, as UTF-8. */
export function tokenPreimage(sourceAddress: string, transformId: string, mappingVersion: string): string {
  return ['lineage-v1', sourceAddress, transformId, mappingVersion].join('\0');
}

/** An empty input would prove nothing, and one holding a NUL could pose as two. */
export function isTokenInput(text: string): boolean {
  return text !== '' && !text.includes('\0') && text.isWellFormed();
}
