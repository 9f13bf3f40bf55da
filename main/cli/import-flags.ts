import type { Command } from 'commander';
import type { ImportOption } from '../../core/author/import/importer.js';
import { flagOf } from '../../core/author/import/options.js';
import { collect } from './terminal.js';

const PLACEHOLDERS: Readonly<Record<ImportOption['type'], string>> = {
  text: ' <text>',
  file: ' <file>',
  folder: ' <dir>',
  flag: '',
};

export function flagWithValue({ name, type }: ImportOption): string {
  return flagOf(name) + PLACEHOLDERS[type];
}

export function describeOption({ help, repeatable }: ImportOption): string {
  return repeatable ? `${help}; may be repeated` : help;
}

/** Every value is collected, so that one flag can serve importers that differ on whether it repeats. */
export function addImportOption(command: Command, option: ImportOption): Command {
  const flag = flagWithValue(option);
  return option.type === 'flag'
    ? command.option(flag, describeOption(option))
    : command.option(flag, describeOption(option), collect);
}

export function addScopeOptions(command: Command): Command {
  return command
    .option('--dataset <name>', 'the dataset of the records (default: parcels)')
    .option('--field <name>', 'the field that the values belong to (default: zoning_code)');
}

export function addMappingOptions(command: Command): Command {
  return command
    .option('--mapping <file>', 'a table of raw codes and their target values')
    .option(
      '--mapping-version <version>',
      'its version (default: <file stem>@<hash>); alone, a table that the ledger has, or none',
    )
    .option('--identity-mapping', 'take values as they stand')
    .option('--mapping-raw-column <name>', "the mapping's column of raw codes (default: the first)")
    .option('--mapping-target-column <name>', "the mapping's column of values (default: the second)")
    .option('--mapping-sheet <name>', 'the sheet to read, in a mapping that is a workbook');
}
