// When does one run read what another wrote? When the two references share a channel. A missing namespace or version
// matches any, and times are not compared: in doubt a run counts as affected. Channels keep the walk linear where a
// thousand runs read a table that a thousand others wrote.
import type { DataRef, Run } from '../../verifier/manifests/run.js';

const ANY = 0;
const channel = (...parts: (string | number | null)[]): string => JSON.stringify(parts);

/** A version that is a SHA-256 names the same bytes whatever they are called. */
export function addressIn(version: string | null): string | undefined {
  const digits = /^(?:sha256:)?([0-9a-f]{64})$/i.exec(version ?? '')?.[1];
  return digits && `sha256:${digits.toLowerCase()}`;
}

function named(name: string, namespaces: (string | number | null)[], versions: (string | number | null)[]): string[] {
  return namespaces.flatMap((namespace) => versions.map((version) => channel(namespace, name, version)));
}

export const namesOf = (ref: DataRef): NonNullable<DataRef['aliases']> => [ref, ...(ref.aliases ?? [])];

/** A snapshot that is known only by its id is the same as any named data with that id as its version. */
export function readsOn(ref: DataRef): string[] {
  const { name, version } = ref;
  const accepted = (part: string | null): (string | number | null)[] => (part === null ? [ANY] : [part, null]);
  return [
    ...namesOf(ref).flatMap((each) => named(each.name, accepted(each.namespace), accepted(version))),
    ...(version === null ? [] : [channel(version === name ? 'version' : 'snapshot', version)]),
    ...[addressIn(version) ?? []].flat(),
  ];
}

export function writesOn(ref: DataRef): string[] {
  const { name, version } = ref;
  return [
    ...namesOf(ref).flatMap((each) => named(each.name, [each.namespace, ANY], [version, ANY])),
    ...(version === null ? [] : [channel(version === name ? 'snapshot' : 'version', version)]),
    ...[addressIn(version) ?? []].flat(),
  ];
}

/** Tieout writes `dataset.field`, which a run may read under that name or under the dataset's. */
export function fieldChannels(field: string): string[] {
  const names = [field, field.replace(/\.[^.]*$/, '')];
  return names.flatMap((name) => writesOn({ namespace: null, name, version: null, role: null }));
}

/** An output is also known by its checksum, and by the address of the file that is enclosed for it. */
export function outputChannels(run: Run, output: DataRef): string[] {
  const own = run.checksums.filter((checked) => checked.output === null || checked.output === output.name);
  const addresses = own.flatMap(({ checksum, file }) => [addressIn(checksum) ?? [], file?.address ?? []].flat());
  return run.origin === 'tieout' ? fieldChannels(output.name) : [...writesOn(output), ...addresses];
}
