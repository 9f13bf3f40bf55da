/** Past any of these, a PDF is not read and its records need review. All are well above real use. */
export const PDF_LIMITS = {
  fileBytes: 500 * 2 ** 20,
  pages: 20_000,
  /** For opening the file, and for each page. */
  stepSeconds: 30,
  /** The whole document has one step's time, and this much for each page. */
  secondsPerPage: 1,
  threadMegabytes: 768,
  streamBytes: 128 * 2 ** 20,
  imagePixels: 25_000_000,
  /** For OCR, which a letter at 600 dpi and a drawing at 300 must fit. */
  scanPixels: 80_000_000,
  operatorsPerPage: 2_000_000,
  piecesPerPage: 50_000,
  /** The pieces of text on a page, times its ruled lines. */
  pageComplexity: 50_000_000,
  /** Pieces of text and ruled lines together. */
  piecesPerDocument: 3_000_000,
};
