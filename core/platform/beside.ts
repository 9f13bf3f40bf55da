import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';

/** The file of the same name with this extension, in any case of letters: LOTS.DBF belongs to lots.shp. */
export function fileBeside(path: string, extension: string): string | undefined {
  const { dir, name: stem } = parse(path);
  const names = readdirSync(dir || '.').filter((name) => name.toLowerCase() === `${stem}.${extension}`.toLowerCase());
  const name = names.find((each) => each.startsWith(stem)) ?? names.at(0);
  return name === undefined ? undefined : join(dir, name);
}
