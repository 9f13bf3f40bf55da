/** Controls (terminal escapes among them), direction overrides and invisible characters, which can disguise text. */
const DISGUISING = /[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/gu;

/** Users' text made safe to show on one line: each disguising character is spelt out, as in `\u{202e}`. */
export function visible(text: string): string {
  return text.replace(DISGUISING, (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`);
}

/** Like `visible`, but keeps line breaks and tabs. */
export function visibleLines(text: string): string {
  return text.replace(/[^\n\t]+/g, visible);
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 record", "9,415 records". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Users' text inside a sentence, cut if it is very long. */
export function quoted(text: string): string {
  return `"${text.length > 200 ? `${text.slice(0, 200)}…` : text}"`;
}
