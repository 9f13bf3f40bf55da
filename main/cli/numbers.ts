// Commander's parsers for numbers. Ranges are core's to check.
import { InvalidArgumentError } from 'commander';

export function wholeNumber(text: string): number {
  if (!/^(\d+|\d{1,3}(,\d{3})+)$/.test(text)) throw new InvalidArgumentError('Give a whole number, such as 60.');
  return Number(text.replaceAll(',', ''));
}

export function percentage(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)%?$/.test(text)) throw new InvalidArgumentError('Give a percentage, such as 95 or 2.5.');
  return Number.parseFloat(text);
}
