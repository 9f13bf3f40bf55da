import { Option, type Command } from 'commander';
import { SCOPE_OPTIONS, flagOf, type ImportOption } from '../../core/author/portable/options.js';
import { collect } from './terminal.js';

/** Several of these may follow one flag. */
const takesSeveral = ({ name, holds }: ImportOption): boolean => holds === 'step' || name === 'thenMapping';

export function flagWithValue(option: ImportOption): string {
  const { name, type, holds = type === 'folder' ? 'dir' : type } = option;
  return flagOf(name) + (type === 'flag' ? '' : ` <${holds}${takesSeveral(option) ? '...' : ''}>`);
}

export function describeOption({ help, repeatable }: ImportOption): string {
  return repeatable ? `${help}; may be repeated` : help;
}

/** With `collects`, every value is kept, so that one flag can serve importers that differ on whether it repeats. */
function flagFor(option: ImportOption, collects: boolean): Option {
  const flag = new Option(flagWithValue(option), describeOption(option));
  // `--no-quotes` is an option of its own, and the opposite of none.
  flag.negate = false;
  return collects && option.type !== 'flag' ? flag.argParser(collect) : flag;
}

export function addImportOption(command: Command, option: ImportOption): Command {
  return command.addOption(flagFor(option, true));
}

/** Under these headings in the help. A transform must be given. */
export function addOptionGroups(command: Command, groups: Readonly<Record<string, readonly ImportOption[]>>): Command {
  for (const [heading, options] of Object.entries(groups)) {
    for (const option of options) {
      const flag = flagFor(option, option.repeatable ?? false).helpGroup(`${heading}:`);
      command.addOption(flag.makeOptionMandatory(option.name === 'transform'));
    }
  }
  return command;
}

export function addOptions(command: Command, options: readonly ImportOption[]): Command {
  for (const option of options) command.addOption(flagFor(option, false));
  return command;
}

export const addScopeOptions = (command: Command): Command => addOptions(command, SCOPE_OPTIONS);
