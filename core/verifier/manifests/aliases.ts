// One dataset under several names: Spark writes a folder, and Hive reads the table that it stands for.
import type { AliasBody } from '../../format/manifests/entries.js';
import type { DataRef, Run } from './run.js';

type Name = NonNullable<DataRef['aliases']>[number];

const keyOf = ({ namespace, name }: Name): string => `${namespace ?? ''}\0${name}`;

export class DatasetAliases {
  private readonly others = new Map<string, Map<string, Name>>();

  add({ dataset, alias }: AliasBody): void {
    for (const [one, { namespace, name }] of [
      [dataset, alias],
      [alias, dataset],
    ]) {
      const other = { namespace: namespace || null, name };
      this.others.set(keyOf(one), (this.others.get(keyOf(one)) ?? new Map<string, Name>()).set(keyOf(other), other));
    }
  }

  /** An alias holds in every run, since often only one of the programs that use a dataset reports it. */
  applyTo(run: Run): Run {
    const named = (ref: DataRef): DataRef => {
      const others = this.others.get(keyOf(ref));
      return others ? { ...ref, aliases: [...others.values()] } : ref;
    };
    return { ...run, inputs: run.inputs.map(named), outputs: run.outputs.map(named) };
  }
}
