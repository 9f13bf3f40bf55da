// The checks on one run by itself: its digest, its outputs, its counts and its inputs.
import type { OutputBody } from '../../format/manifests/entries.js';
import { quoted } from '../../platform/portable/text.js';
import { DAY_MICROS, formatInstant, instantMicros } from '../../platform/portable/time.js';
import type { Work } from '../../platform/work.js';
import type { CheckContext } from '../kinds/kind.js';
import { algorithmOf, checksumsOf } from './checksums.js';
import type { ChecksumClaim } from './claims.js';
import type { ManifestRun } from './manifest.js';
import { report } from './report.js';
import type { CheckedOutput, Run } from './run.js';

export function checkDigest({ run, digest }: ManifestRun): void {
  if (run.claimedDigest === null)
    run.doubts.push('No digest is claimed, so nothing shows that the manifest is as the run wrote it.');
  else if (run.claimedDigest !== digest) {
    report(
      run,
      'error',
      'manifest-digest',
      `it claims the digest ${quoted(run.claimedDigest)}, but hashes to ${digest}.`,
    );
  }
}

export function checkStages(run: Run): void {
  for (const { name, grain, published, arithmetic } of run.stages) {
    const stage = `stage ${quoted(name)}`;
    for (const { text, holds } of arithmetic) {
      if (!holds) report(run, 'error', 'stage-unbalanced', `${stage} does not balance: ${text}.`);
    }
    if (grain === null) run.doubts.push(`The ${stage} declares no grain, so it is not known what was counted.`);
    if (published === null) run.doubts.push(`The ${stage} does not say how many were published.`);
  }
}

export function namesText(names: readonly string[]): string {
  const more = names.length > 5 ? ` and ${names.length - 5} more` : '';
  return names.slice(0, 5).map(quoted).join(', ') + more;
}

export function checkInputs(run: Run, asOf: string): void {
  for (const { name } of run.inputs.filter(({ version }) => version === null)) {
    const problem = `the input ${quoted(name)} is named without a version, so a replay may read other data.`;
    report(run, 'warning', 'input-unversioned', problem);
  }
  for (const { input, until } of run.retention) {
    if (instantMicros(asOf) < instantMicros(until) + (until.length === 10 ? DAY_MICROS : 0)) continue;
    const what = input === null ? 'its inputs were' : `the input ${quoted(input)} was`;
    const problem = `${what} retained only until ${formatInstant(until)}, so a replay can no longer be promised.`;
    report(run, 'warning', 'input-expired', problem);
  }
}

export class OutputChecker {
  /** By algorithm and address. Undefined for a blob that is missing or altered. */
  private readonly known = new Map<string, readonly string[] | undefined>();

  constructor(
    private readonly context: CheckContext,
    private readonly work: Work,
  ) {}

  async check({ run, checksums }: ManifestRun, links: readonly OutputBody[]): Promise<void> {
    const checked: CheckedOutput[] = [];
    for (const claim of checksums) {
      const addresses = new Set(
        links.filter(({ checksum }) => checksum === claim.checksum).map(({ address }) => address),
      );
      if (this.context.sources.has(claim.checksum)) addresses.add(claim.checksum);
      if (addresses.size === 0) checked.push({ ...claim, state: 'claimed', file: null, recomputed: null });
      for (const address of addresses) checked.push(await this.compare(claim, address));
    }
    run.checksums = checked;
    checked.forEach((output) => judge(run, output));

    const covered = new Set(checksums.map(({ output }) => output));
    const bare = run.outputs.map(({ name }) => name).filter((name) => !covered.has(name));
    if (checksums.length === 0)
      run.doubts.push('No output checksum is claimed, so nothing ties the run to what it wrote.');
    else if (bare.length > 0) run.doubts.push(`No checksum is claimed by name for ${namesText(bare)}.`);
  }

  private async compare({ output, checksum }: ChecksumClaim, address: string): Promise<CheckedOutput> {
    const file = { name: this.context.sources.get(address)?.name ?? address, address };
    const outcome = (state: CheckedOutput['state'], recomputed: string | null): CheckedOutput => ({
      output,
      checksum,
      state,
      file,
      recomputed,
    });
    if ((await this.context.blobs.check(address)).state !== 'intact') return outcome('damaged', null);
    const algorithm = algorithmOf(checksum);
    if (algorithm === undefined) return outcome('claimed', null);
    if (checksum === address) return outcome('matches', address);
    const checksums = await this.checksumsOf(file, algorithm);
    return checksums
      ? outcome(checksums.includes(checksum) ? 'matches' : 'differs', checksums[0])
      : outcome('damaged', null);
  }

  private async checksumsOf(
    file: { name: string; address: string },
    algorithm: string,
  ): Promise<readonly string[] | undefined> {
    const key = `${algorithm} ${file.address}`;
    if (this.known.has(key)) return this.known.get(key);
    const blob = await this.context.blobs.open(file.address, file.name, this.work);
    if (blob.state !== 'intact') return undefined;
    const checksums = await checksumsOf(blob.bytes, algorithm, this.work).finally(() => blob.bytes.close());
    this.known.set(key, checksums);
    return checksums;
  }
}

function judge(run: Run, { output, checksum, state, file, recomputed }: CheckedOutput): void {
  const name = file ? quoted(file.name) : output === null ? '' : quoted(output);
  if (state === 'differs') {
    report(
      run,
      'error',
      'output-checksum',
      `it claims the checksum ${checksum}, but its output ${name} has ${recomputed}.`,
    );
  } else if (state === 'damaged') {
    report(run, 'error', 'output-damaged', `its enclosed output ${name} is missing or altered.`);
  } else if (state === 'claimed' && algorithmOf(checksum) === undefined) {
    run.doubts.push(
      `The checksum ${quoted(checksum)} is not SHA-256, SHA-512, SHA-1 or MD5, so it cannot be recomputed.`,
    );
  } else if (state === 'claimed') {
    run.doubts.push(`The output ${name && `${name} `}is not enclosed, so its checksum is only claimed.`);
  }
}
