// The timestamps that this user holds for one bundle, and what they and its signed PDFs come to under the user's roots.
import { copyFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { addressHex } from '../../../core/format/hashing/address.js';
import { fileAddress } from '../../../core/format/hashing/file-address.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { makeFolders } from '../../../core/platform/file-system.js';
import type { Work } from '../../../core/platform/work.js';
import { checkOutsideEvidence, checkTimestamps, rootFiles } from '../../../core/verifier/outside/rooted.js';
import type { Contribution } from '../../../core/verifier/report-types.js';
import type { Engagement } from '../engagement.js';
import { RootStore } from './root-store.js';

/** A timestamp can fail a bundle, so nothing passes until each is checked. */
const UNCHECKED: Contribution = {
  todo: [{ code: 'wait-timestamps', text: 'Wait for the timestamps to be checked.', facts: {}, target: null }],
};

export class HeldEvidence {
  readonly roots: RootStore;
  contributions: readonly Contribution[];
  private readonly folder: string;
  private checks = 0;

  constructor(
    private readonly engagement: Engagement,
    userData: string,
  ) {
    this.roots = new RootStore(userData);
    this.folder = join(engagement.reviewFolder, 'timestamps');
    this.contributions = this.timestamps().length > 0 ? [UNCHECKED] : [];
  }

  async check(work: Work): Promise<void> {
    const { engagement } = this;
    const turn = ++this.checks;
    const timestamps = this.timestamps();
    this.contributions = timestamps.length > 0 ? [UNCHECKED] : [];
    try {
      const roots = this.roots.roots();
      const options = { roots, timestamps, reviews: engagement.reviewFiles() };
      const found = await checkOutsideEvidence(engagement.examination, options, work);
      if (turn === this.checks) this.contributions = [...found, rootFiles(roots ? [this.roots.file] : [])];
    } finally {
      engagement.reviewsChanged();
    }
  }

  /** A reply about something else is refused, since keeping it would only fail the bundle. */
  async addTimestamp(file: string, work: Work): Promise<void> {
    const { engagement } = this;
    const options = { timestamps: [file], reviews: engagement.reviewFiles() };
    const [report] = await checkTimestamps(engagement.examination, options, work);
    if (report.of === null) {
      throw new TieoutError(
        'timestamp-other-subject',
        'This timestamp is for neither this seal nor a review that you hold.',
        {
          file,
          remedy: "If it is for a colleague's review, add that review first.",
        },
      );
    }
    makeFolders(this.folder);
    copyFileSync(file, join(this.folder, `${report.of}-${addressHex(await fileAddress(file)).slice(0, 12)}.tsr`));
  }

  removeTimestamp(name: string): void {
    for (const path of this.timestamps()) if (basename(path) === name) rmSync(path);
  }

  private timestamps(): string[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return names
      .filter((name) => name.endsWith('.tsr'))
      .sort()
      .map((name) => join(this.folder, name));
  }
}
