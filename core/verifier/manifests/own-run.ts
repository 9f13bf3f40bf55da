import { sha256Hex } from '../../format/hashing/address.js';
import { dumpPythonJson } from '../../format/hashing/python-json.js';
import type { OwnRunBody } from '../../format/manifests/entries.js';
import { newRun, type Run } from './run.js';
import { checkStage } from './stages.js';

export function readOwnRun(body: OwnRunBody, seq: number): Run {
  const { read: extracted, accepted, quarantined, repeats: deleted, inputs, outputs, parameters, recorded_at } = body;
  const job = `tieout ${body.command}`;
  const code = `tieout@${body.version}`;
  // Made only when asked for: with 20,000 inputs it is a twentieth of a verification.
  let manifest: string | undefined;
  let digest: string | undefined;
  const stage = { name: body.command, grain: 'row', extracted, accepted, quarantined, deleted, published: accepted };
  const run = newRun({
    seq,
    origin: 'tieout',
    id: '',
    job,
    time: recorded_at,
    inputs: inputs.map(({ name, version }) => ({ namespace: null, name, version, role: null })),
    outputs: outputs.map((name) => ({ namespace: null, name, version: null, role: null })),
    versions: [['code_digest', code], ...parameters.filter(([name]) => /^(transform|mappingVersion)$/.test(name))],
    stages: [checkStage(stage)],
    appended: body.entries,
  });
  return {
    ...run,
    get manifest(): string {
      const pinned = { job, code_digest: code, inputs, outputs, parameters, recorded_at };
      return (manifest ??= dumpPythonJson(pinned, { ensureAscii: true }));
    },
    get digest(): string {
      return (digest ??= sha256Hex(this.manifest!));
    },
    get id(): string {
      return this.digest!;
    },
  };
}
