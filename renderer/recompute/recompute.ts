// The window's own computation of a token, which takes nothing from the engine but the bytes that it draws.
import { tokenPreimage } from '../../core/format/portable/token-input.js';

export interface TokenInputs {
  readonly sourceAddress: string;
  readonly transformId: string;
  readonly mappingVersion: string;
}

export async function computeToken({ sourceAddress, transformId, mappingVersion }: TokenInputs): Promise<string> {
  const preimage = new TextEncoder().encode(tokenPreimage(sourceAddress, transformId, mappingVersion));
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', preimage));
  return `lin:${Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * A conversion and an argument for printf. The text is the audited party's and is about to be pasted into a terminal,
 * so anything but printable ASCII is written in octal.
 */
function printfArgument(text: string): [conversion: string, argument: string] {
  if (/^[ -~]*$/.test(text)) return ['%s', quote(text)];
  const escaped = Array.from(new TextEncoder().encode(text), (byte) => {
    const char = String.fromCharCode(byte);
    return /[ -~]/.test(char) && char !== '\\' ? char : `\\0${byte.toString(8).padStart(3, '0')}`;
  });
  return ['%b', quote(escaped.join(''))];
}

/** A POSIX shell line that prints the token's hex from the source in `file`, a name of plain characters. */
export function sha256sumLine(file: string, transformId: string, mappingVersion: string): string {
  const [transform, mapping] = [printfArgument(transformId), printfArgument(mappingVersion)];
  const format = `'lineage-v1\\0sha256:%.64s\\0${transform[0]}\\0${mapping[0]}'`;
  return `printf ${format} "$(sha256sum < ${quote(file)})" ${transform[1]} ${mapping[1]} | sha256sum`;
}
