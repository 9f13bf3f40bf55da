/**
 * The ids in what the user pasted: a spreadsheet's column or row, or one line with commas or semicolons between.
 * Spaces never separate, and in a column neither do commas, since an id may hold them.
 */
export function pastedIds(text: string): string[] {
  const trimmed = text.trim();
  const parts = trimmed.split(/[\r\n\t]/.test(trimmed) ? /[\r\n\t]+/ : /[,;]/);
  const ids = parts.map((part) =>
    part
      .trim()
      .replace(/[,;]$/, '')
      .replace(/^(["'])(.*)\1$/, '$2'),
  );
  return [...new Set(ids.filter((id) => id !== ''))];
}
