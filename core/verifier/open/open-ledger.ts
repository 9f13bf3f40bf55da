import { listBlobs, locateBlob } from '../../format/ledger/blob-folder.js';
import { connectToRead } from '../../format/ledger/database.js';
import { MalformedBody } from '../../format/log/body.js';
import { checkPositions, isDatabaseDamage } from '../../format/log/soundness.js';
import { SqliteLog } from '../../format/log/sqlite-log.js';
import { checkStructure } from '../../format/log/tree-tasks.js';
import { TieoutError, errorCode, explainError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import { folderBlobs } from '../bag/folder-blobs.js';
import type { Evidence } from '../evidence.js';

export function explainLedgerError(error: unknown, folder: string): unknown {
  if (error instanceof MalformedBody || (isDatabaseDamage(error) && !(error instanceof TieoutError))) {
    return new TieoutError('ledger-damaged', `The ledger is damaged: ${(error as Error).message}.`, {
      file: folder,
      remedy: 'Restore it from a backup.',
      damaged: true,
      cause: error,
    });
  }
  return errorCode(error)?.startsWith('SQLITE_')
    ? (explainError(error, folder) ?? error)
    : (explainError(error) ?? error);
}

/** A ledger as it is now, for reading; later appends do not show. */
export async function openLedger(folder: string, work: Work = {}): Promise<Evidence> {
  try {
    const db = await connectToRead(folder, work);
    const log = new SqliteLog(db, true);
    const blobs = folderBlobs(
      (address) => locateBlob(folder, address),
      () => listBlobs(folder),
    );
    return {
      type: 'ledger',
      path: folder,
      seal: undefined,
      log,
      blobs,
      checkIntact: async () => {
        checkStructure(db);
        return checkPositions(db);
      },
      close: async () => {
        blobs.close();
        db.close();
      },
    };
  } catch (error) {
    throw explainLedgerError(error, folder);
  }
}
