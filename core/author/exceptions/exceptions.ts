// The analyst's side of an auditor's exception register: what is left to do, and answering it.
import { ANSWER_KIND } from '../../format/review/answer.js';
import { readRegisterFile, type RegisterFile } from '../../format/review/register-file.js';
import { TieoutError } from '../../platform/errors.js';
import type { ShownStatus } from '../../format/portable/status.js';
import type { Work } from '../../platform/work.js';
import { answersKind } from '../../verifier/answers/kind.js';
import { corrects, rowOf } from '../../verifier/compare/carry.js';
import { withExamination, type Examination } from '../../verifier/examination.js';
import type { ClientAnswer } from '../../verifier/review/views.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import { loginName } from '../ledger/transaction.js';
import { examineLedger } from '../records/examine-ledger.js';

const MOST_CHARACTERS = 10_000;

type Raised = RegisterFile['exceptions'][number];

export interface ExceptionToDo extends Omit<Raised, 'state'> {
  /** In the ledger as it is. `closed`: the auditor's register already has it as corrected or cleared. */
  readonly progress: 'to-do' | 'answered' | 'corrected' | 'closed';
  /** Null if it is about no record, or the ledger lacks that record. */
  readonly current: { readonly value: string | null; readonly status: ShownStatus | 'retired' } | null;
  /** Oldest first. */
  readonly answers: readonly ClientAnswer[];
}

export interface Answer {
  /** The exception's number in the register. */
  readonly number: number;
  readonly answer: string;
  /** By default, the user's login name. */
  readonly by?: string;
}

function requireOwn({ ledgerId }: Examination, { ledger }: RegisterFile, file: string): void {
  if (ledgerId === ledger) return;
  throw new TieoutError('other-ledger', 'This register is about another ledger.', {
    file,
    remedy: "Name the ledger that the auditor's bundle was exported from.",
  });
}

function toDo(examination: Examination, { state, ...raised }: Raised): ExceptionToDo {
  const row = raised.record && rowOf(examination.records, raised.record);
  const answers = examination.result(answersKind).answersTo(raised.id);
  const isCorrected = row && corrects(row, raised.record!.value);
  const isClosed = state === 'cleared' || state === 'corrected';
  const progress = isClosed ? 'closed' : isCorrected ? 'corrected' : answers.length > 0 ? 'answered' : 'to-do';
  return { ...raised, progress, current: row ? { value: row.value, status: row.status } : null, answers };
}

/** Each exception of the auditor's file, with how far the ledger has dealt with it. */
export async function exceptionsToDo(ledger: string, registerFile: string, work: Work = {}): Promise<ExceptionToDo[]> {
  const register = readRegisterFile(registerFile);
  const list = (examination: Examination): ExceptionToDo[] => {
    requireOwn(examination, register, registerFile);
    return register.exceptions.map((each) => toDo(examination, each));
  };
  return withExamination(ledger, list, work);
}

/** Appends answers to the ledger, so that they reach the auditor in the next bundle. An answer clears nothing. */
export async function answerExceptions(
  ledger: string,
  registerFile: string,
  answers: readonly Answer[],
  run: WriteOptions = {},
): Promise<void> {
  const register = readRegisterFile(registerFile);
  const bodies = answers.map(({ number, answer, by = loginName() }) => {
    const raised = register.exceptions.find((each) => each.number === number);
    if (!raised)
      throw new TieoutError('no-such-exception', `The register has no exception ${number}.`, { file: registerFile });
    if (
      [answer, by].some(
        (text) => !text?.trim() || text.includes('\0') || !text.isWellFormed() || text.length > MOST_CHARACTERS,
      )
    ) {
      throw new TieoutError(
        'bad-option',
        `An answer needs its text and its author's name, each of at most ${MOST_CHARACTERS} characters.`,
      );
    }
    return { exception: raised.id, number, about: raised.about, answer: answer.trim(), answered_by: by.trim() };
  });
  await writeLedger(
    ledger,
    async (writer) => {
      requireOwn(await examineLedger(writer), register, registerFile);
      for (const body of bodies) writer.append(ANSWER_KIND, { ...body, recorded_at: writer.now });
    },
    { ...run, create: false },
  );
}
