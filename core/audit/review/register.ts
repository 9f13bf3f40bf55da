// The exception register as it leaves the auditor. It holds nothing else of the audit file, since the client reads it.
import { extname } from 'node:path';
import type { Finding } from '../../format/portable/status.js';
import { REGISTER_EXTENSION, type RegisterFile } from '../../format/review/register-file.js';
import { TieoutError } from '../../platform/errors.js';
import { requireSound, type Examination } from '../../verifier/examination.js';
import type { RegisteredException } from '../../verifier/review/views.js';
import { requireOutside } from '../outside.js';
import type { List } from '../workpaper/spreadsheet/list.js';
import { writeWhole, type Replacing } from '../write-whole.js';

/** A register made from a review that could not be read would leave its exceptions out. */
export function requireReadable(findings: readonly Finding[]): void {
  const error = findings.find(({ severity }) => severity === 'error');
  if (error) throw new TieoutError(error.code, error.message, { file: error.path, damaged: true });
}

export function registerList(register: readonly RegisteredException[]): List {
  const widths = {
    ...{
      number: 9,
      about: 24,
      value_when_raised: 19,
      note: 60,
      state: 11,
      client_answer: 60,
      answered_by: 20,
      answered_at: 22,
    },
    ...{ resolution: 44, raised_by: 24, raised_at: 22, dataset: 12, field: 14 },
  };
  // prettier-ignore
  const rows = register.map(({ number, label, record, note, state, answers, resolution, reviewer, at }) => [
    number, label, record?.value ?? null, note, state, answers.map(({ answer }) => answer).join('\n') || null,
    answers.at(-1)?.by ?? null, answers.at(-1)?.at ?? null, resolution, reviewer, at, record?.dataset ?? null, record?.field ?? null,
  ]);
  const columns = Object.entries(widths).map(([name, width]) => ({ name, width }));
  return { title: 'Exceptions', columns, expectedRows: rows.length, rows: () => rows };
}

function registerFile({ ledgerId, evidence }: Examination, register: readonly RegisteredException[]): RegisterFile {
  return {
    format: 1,
    type: 'exception-register',
    ledger: ledgerId!,
    seal: evidence.seal!.digest,
    made_at: new Date().toISOString(),
    exceptions: register.map(({ id, number, label: about, record, note, reviewer, at, state, resolution }) => ({
      ...{ id, number, about, record, note },
      ...{ raised_by: reviewer, raised_at: at, state, resolution },
    })),
  };
}

/** By the target's ending: a file for the analyst's Tieout, or a workbook. */
export async function writeRegister(
  examination: Examination,
  register: readonly RegisteredException[],
  target: string,
  options: Replacing & { readonly format?: 'xlsx' | 'tieout-exceptions' } = {},
): Promise<void> {
  requireSound(examination);
  requireOutside(examination.evidence, target);
  const ending = options.format ? `.${options.format}` : extname(target).toLowerCase();
  if (ending === REGISTER_EXTENSION) {
    return writeWhole(target, options, (write) =>
      write(`${JSON.stringify(registerFile(examination, register), null, 2)}\n`),
    );
  }
  if (ending !== '.xlsx') {
    throw new TieoutError('usage', 'The name does not say what to write.', {
      file: target,
      remedy: `End it in ${REGISTER_EXTENSION} or .xlsx.`,
    });
  }
  const { writeXlsx } = await import('../workpaper/spreadsheet/xlsx.js');
  return writeWhole(target, options, (write) => writeXlsx([registerList(register)], write, options));
}
