// A BagIt manifest (RFC 8493, 2.1.3). Tieout writes each line as `sha256sum` does: 64 hex digits, two spaces, the path,
// LF. A bundle's paths are plain ASCII, so nothing is ever escaped.
import { LIMITS } from '../../platform/limits.js';
import { formatCount, quoted } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Finding } from '../portable/status.js';
import { fileError, leavesFolder } from './layout.js';

const LINE = /^([0-9a-fA-F]{64})[ \t]+([^ \t\r][^\r]*)\r?$/;
const LONGEST_LINE = 4096;
/** Past this many, a file is plainly no manifest, and listing each line would only fill memory. */
const MOST_BAD_LINES = 100;

/** Digests by path. */
export type Manifest = ReadonlyMap<string, string>;

export function manifestBytes(digests: Manifest): Buffer {
  const paths = [...digests.keys()].sort();
  return Buffer.from(paths.map((path) => `${digests.get(path)}  ${path}\n`).join(''));
}

/** Keeps the lines whose path `belongs` in this manifest; each other line is a finding. */
export async function parseManifest(
  name: string,
  bytes: Buffer,
  belongs: (path: string) => boolean,
  work: Work,
): Promise<{ digests: Manifest; findings: Finding[] }> {
  const digests = new Map<string, string>();
  const findings: Finding[] = [];
  for (let at = 0, line = 1; at < bytes.length && findings.length < MOST_BAD_LINES; line++) {
    const feed = bytes.indexOf(10, at);
    const end = feed < 0 ? bytes.length : feed;
    const [, digest, path] = (end - at <= LONGEST_LINE && LINE.exec(bytes.toString('utf8', at, end))) || [];
    at = end + 1;
    const refuse = (code: string, what: string): number =>
      findings.push(fileError(code, name, `line ${line} ${what}.`));
    if (path === undefined) refuse('bag-manifest-malformed', 'is not a SHA-256 followed by a path');
    else if (digests.has(path)) refuse('bag-manifest-malformed', `lists ${quoted(path)} a second time`);
    else if (belongs(path)) digests.set(path, digest.toLowerCase());
    else if (leavesFolder(path)) refuse('path-unsafe', `lists ${quoted(path)}, which is outside the bundle`);
    else refuse('bag-manifest-malformed', `lists ${quoted(path)}, which does not belong there`);
    if (digests.size > LIMITS.files) {
      refuse('limit-exceeded', `is past the ${formatCount(LIMITS.files)} files that Tieout reads`);
      break;
    }
    if (line % 1024 === 0) await checkpoint(work, `Reading ${name}`, at, bytes.length);
  }
  return { digests, findings };
}
