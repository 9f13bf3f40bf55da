// Changes to pdf.js that fail at once if they no longer apply. In silence, hidden or lost text could be verified.

const outdated = (what: string): Error => new Error(`This version of pdf.js no longer has ${what}.`);

/** Replaces methods, each of which must exist and take as many arguments as its replacement. */
export function patch(target: Record<string, unknown>, methods: Record<string, (...args: never[]) => unknown>): void {
  for (const [name, method] of Object.entries(methods)) {
    const original = Object.hasOwn(target, name) ? target[name] : undefined;
    if (typeof original !== 'function' || original.length !== method.length) throw outdated(`the method ${name}`);
    target[name] = method;
  }
}

export function requireText(source: string, texts: readonly string[]): void {
  const missing = texts.find((text) => !source.includes(text));
  if (missing !== undefined) throw outdated(`the words "${missing}"`);
}
