// What a PDF gained after it was signed: the signed revision, compared with the file as it is now.

/** Digests of all that each part of a document refers to. */
export interface Outline {
  readonly pages: readonly { readonly content: string; readonly annotations: string; readonly signatures: string }[];
  /** The catalog's other entries, and the trailer's `Info`, by their names in the PDF. */
  readonly parts: ReadonlyMap<string, string>;
}

/** Pages count from 1, in the file as it is now. */
export interface AddedContent {
  readonly bytes: number;
  readonly pages_added: readonly number[];
  readonly pages_changed: readonly number[];
  readonly pages_removed: number;
  /** Pages whose notes, stamps or form fields changed, and those whose signature fields did. */
  readonly pages_annotated: readonly number[];
  readonly pages_signed: readonly number[];
  /** Other parts that changed, by their names in the PDF: `AcroForm`, `DSS`, `Info`. */
  readonly other: readonly string[];
}

export function addedContent(signed: Outline, now: Outline, bytes: number): AddedContent {
  const numbers = now.pages.map((_, at) => at + 1);
  const changed = (part: keyof Outline['pages'][number]): number[] =>
    numbers.filter((page) => page <= signed.pages.length && signed.pages[page - 1][part] !== now.pages[page - 1][part]);
  const names = new Set([...signed.parts.keys(), ...now.parts.keys()]);
  return {
    bytes,
    pages_added: numbers.slice(signed.pages.length),
    pages_changed: changed('content'),
    pages_removed: Math.max(0, signed.pages.length - now.pages.length),
    pages_annotated: changed('annotations'),
    pages_signed: changed('signatures'),
    other: [...names].filter((name) => signed.parts.get(name) !== now.parts.get(name)).sort(),
  };
}
