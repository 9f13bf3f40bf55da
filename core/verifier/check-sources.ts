import { blobPath } from '../format/hashing/address.js';
import type { Source } from '../format/log/shared-entries.js';
import type { Finding } from '../format/portable/status.js';
import { formatCount } from '../platform/portable/text.js';
import { checkpoint, type Work } from '../platform/work.js';
import type { Evidence } from './evidence.js';

/** Every source that the log names must be there and whole, whether or not a record cites it, unless it is withheld. */
export async function checkSources(
  evidence: Evidence,
  sources: ReadonlyMap<string, Source>,
  records: { isCited(address: string): boolean; isWithheld(address: string): boolean },
  work: Work,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const pathOf = (address: string): string => (evidence.type === 'ledger' ? '' : 'data/') + blobPath(address);
  let done = 0;
  for (const { address, name, size, role, origin, seq } of sources.values()) {
    if (records.isWithheld(address)) continue;
    const note = (code: string, severity: Finding['severity'], text: string): void =>
      void findings.push({ code, severity, message: `${name} ${text}`, seq, path: pathOf(address) });
    const blob = await evidence.blobs.check(address);
    if (blob.state === 'missing') note('blob-missing', 'error', 'is named in the log, and is missing.');
    else if (blob.state === 'altered')
      note('blob-altered', 'error', 'was altered: it no longer hashes to its address.');
    else if (blob.size !== size)
      note('blob-size', 'error', `has ${formatCount(blob.size)} bytes, not as the log says.`);
    if (!origin?.trim() && (role === 'document' || records.isCited(address)))
      note('source-without-origin', 'warning', 'has no recorded origin.');
    await checkpoint(work, 'Checking sources', ++done, sources.size);
  }
  for (const address of evidence.type === 'bundle' ? evidence.blobs.addresses() : []) {
    if (sources.has(address)) continue;
    const path = pathOf(address);
    findings.push({ code: 'blob-unnamed', severity: 'warning', message: `No entry of the log names ${path}.`, path });
  }
  return findings;
}
