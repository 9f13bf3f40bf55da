import { TieoutError } from '../../platform/errors.js';

export function damagedWorkbook(file: string, detail: string, place?: string): TieoutError {
  return new TieoutError('malformed-table', `This workbook is damaged: ${detail}.`, {
    file,
    place,
    remedy: 'Get a fresh copy, or open it in a spreadsheet program and save it again.',
  });
}

export function oversizeWorkbook(file: string, detail: string): TieoutError {
  const remedy = 'Save the sheet that is needed as CSV, which can be of any size.';
  return new TieoutError('too-large', `This workbook is too large: ${detail}.`, { file, remedy });
}
