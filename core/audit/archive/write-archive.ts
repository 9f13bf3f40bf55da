// The engagement's whole file. The papers are made from the archive's own copies, so its instructions reproduce them.
import { createReadStream, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { ZipStream } from '../../format/bundle/zip-stream.js';
import { addressHex } from '../../format/hashing/address.js';
import { fileAddress } from '../../format/hashing/file-address.js';
import { TieoutError } from '../../platform/errors.js';
import { makeFolders } from '../../platform/file-system.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Contribution, Verdict, VerdictBasis } from '../../verifier/report-types.js';
import type { ReviewSettlement } from '../../verifier/review/settle.js';
import { refuseLedger, withVerification, type VerifyOptions } from '../../verifier/verify.js';
import { requireOutside } from '../outside.js';
import { writeRegister } from '../review/register.js';
import { writeWorkpaper, type WorkpaperOptions } from '../workpaper/write-workpaper.js';
import { buildWhole, writeWhole, type Replacing } from '../write-whole.js';
import { Shelf } from './copy-in.js';
import { instructions } from './instructions.js';

export interface ArchiveOptions
  extends VerifyOptions, Replacing, Pick<WorkpaperOptions, 'reference' | 'paper' | 'client' | 'period' | 'excerpts'> {
  /** What to call a review in the archive, by its path; by default its own name. */
  readonly reviewNames?: ReadonlyMap<string, string>;
  /** The digest that the bundle must still have, where it was examined some time ago. */
  readonly expectedSeal?: string | null;
  /** What the papers should say beside what the files show. */
  readonly contributions?: readonly Contribution[];
}

export interface WrittenArchive {
  readonly path: string;
  readonly verdict: Verdict;
  readonly basis: VerdictBasis;
  readonly seal: string | null;
}

const FLAGS = {
  signers: '--signers',
  reviews: '--review',
  since: '--since',
  sinceReviews: '--since-review',
  timestamps: '--timestamp',
  roots: '--roots',
} as const satisfies Record<keyof VerifyOptions, string>;

function copyIn(shelf: Shelf, given: ArchiveOptions): Record<keyof VerifyOptions, string[]> {
  const reviews = (folder: string, paths: readonly string[] = []): string[] =>
    paths.map((path) => shelf.addReview(folder, path, given.reviewNames?.get(path)));
  return {
    signers: given.signers === undefined ? [] : [shelf.add('trust', given.signers, 'allowed_signers')],
    reviews: reviews('reviews', given.reviews),
    since: given.since === undefined ? [] : [shelf.add('earlier', given.since)],
    sinceReviews: reviews('earlier', given.sinceReviews),
    timestamps: (given.timestamps ?? []).map((path) => shelf.add('trust', path)),
    roots: (given.roots ?? []).map((path) => shelf.add('trust', path)),
  };
}

const filesIn = (root: string): string[] =>
  (readdirSync(root, { recursive: true }) as string[])
    .filter((name) => statSync(join(root, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .sort();

async function fill(root: string, bundle: string, options: ArchiveOptions): Promise<Omit<WrittenArchive, 'path'>> {
  const shelf = new Shelf(root);
  const [copy, names] = [shelf.add('bundle', bundle), copyIn(shelf, options)];
  const at = (part: keyof VerifyOptions): string[] => names[part].map((name) => shelf.at(name));
  const copies = {
    signers: at('signers')[0],
    reviews: at('reviews'),
    since: at('since')[0],
    sinceReviews: at('sinceReviews'),
    timestamps: at('timestamps'),
    roots: at('roots'),
  };
  const summary = await withVerification(
    shelf.at(copy),
    copies,
    async ({ examination, view, since }) => {
      if (options.expectedSeal && examination.evidence.seal?.digest !== options.expectedSeal) {
        throw new TieoutError('bundle-changed', 'This is no longer the bundle that was opened.', {
          file: bundle,
          remedy: 'Put that bundle back, and try again.',
        });
      }
      const settlement = view.settlement as ReviewSettlement | undefined;
      const contributions = [...(view.contributions ?? []), ...(options.contributions ?? [])];
      const paper = { ...options, signers: view.signers, settlement, since, contributions };
      makeFolders(shelf.at('workpapers'));
      for (const format of ['pdf', 'xlsx'])
        await writeWorkpaper(examination, shelf.at(`workpapers/workpaper.${format}`), paper);
      if (examination.isSound && settlement?.register.length)
        await writeRegister(examination, settlement.register, shelf.at('workpapers/exceptions.xlsx'), options);
      return examination.summary({ ...view, contributions });
    },
    options,
  );
  const flags = Object.entries(FLAGS).flatMap(([part, flag]) =>
    names[part as keyof VerifyOptions].flatMap((name) => [flag, name]),
  );
  writeFileSync(shelf.at('README.txt'), instructions(summary, [copy, ...flags]), { flush: true });
  const sums: string[] = [];
  const files = filesIn(root);
  for (const name of files) {
    await checkpoint(options, 'Listing the files', sums.length, files.length);
    sums.push(`${addressHex(await fileAddress(shelf.at(name)))}  ${name}\n`);
  }
  writeFileSync(shelf.at('SHA256SUMS'), sums.join(''), { flush: true });
  return { verdict: summary.verdict, basis: summary.basis, seal: summary.seal.digest };
}

function pack(root: string, target: string, top: string, work: Work): Promise<void> {
  return writeWhole(target, work, async (write) => {
    const zip = await ZipStream.open(write, new Date());
    const files = filesIn(root);
    for (const [done, name] of files.entries()) {
      await checkpoint(work, 'Packing the archive', done, files.length);
      const path = join(root, name);
      await zip.add(`${top}/${name}`, createReadStream(path), !/\.(zip|xlsx|pdf)$/i.test(name), statSync(path).size);
    }
    await zip.end();
  });
}

/** Writes the bundle, its reviews, the trust list, the workpapers and how to check them: a zip if `target` ends so, or else a folder. */
export async function writeArchive(
  bundle: string,
  target: string,
  options: ArchiveOptions = {},
): Promise<WrittenArchive> {
  refuseLedger(bundle);
  for (const path of [bundle, options.since ?? bundle]) requireOutside({ path }, target);
  const isZip = extname(target).toLowerCase() === '.zip';
  let written!: Omit<WrittenArchive, 'path'>;
  // A folder is never replaced: it may hold more than an archive.
  await buildWhole(target, { ...options, overwrite: isZip && options.overwrite }, async (built) => {
    const root = isZip ? `${built}.files` : built;
    written = await fill(root, bundle, options);
    if (isZip) await pack(root, built, basename(target, extname(target)) || 'archive', options);
  });
  return { path: target, ...written };
}
