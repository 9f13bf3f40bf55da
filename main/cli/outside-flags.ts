import { Option } from 'commander';
import { collect } from './terminal.js';

export interface OutsideFlags {
  readonly timestamp?: string[];
  readonly roots?: string[];
}

export const timestampOption = (): Option =>
  new Option('--timestamp <FILE.tsr>', "an authority's reply for the seal or a review; may be repeated").argParser(
    collect,
  );

export const rootsOption = (): Option =>
  new Option(
    '--roots <FILE>',
    'your own root certificates (PEM or DER), for timestamps and signed PDFs; may be repeated',
  ).argParser(collect);
