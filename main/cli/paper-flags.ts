// The flags that a workpaper and an archive share.
import { Option, type Command } from 'commander';
import type { WorkpaperOptions } from '../../core/audit/workpaper/write-workpaper.js';
import { addInHandFlags, type InHandFlags } from './in-hand-flags.js';
import { rootsOption, timestampOption, type OutsideFlags } from './outside-flags.js';

export interface PaperFlags
  extends InHandFlags, OutsideFlags, Pick<WorkpaperOptions, 'reference' | 'client' | 'period' | 'paper' | 'overwrite'> {
  readonly json?: boolean;
}

export function addPaperFlags(command: Command): Command {
  return addInHandFlags(command)
    .addOption(timestampOption())
    .addOption(rootsOption())
    .option('--reference <TEXT>', 'your own name for the engagement or the paper')
    .option('--client <TEXT>', 'for the first page, unless a review says (`tieout review describe`)')
    .option('--period <TEXT>', 'likewise')
    .addOption(new Option('--paper <SIZE>', "a PDF's page size (default: letter)").choices(['letter', 'a4']))
    .option('--overwrite', 'replace FILE if it exists')
    .option('--json', 'print the result as JSON');
}
