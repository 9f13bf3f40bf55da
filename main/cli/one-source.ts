import { TieoutError } from '../../core/platform/errors.js';
import { quoted } from '../../core/platform/portable/text.js';
import type { Examination } from '../../core/verifier/examination.js';

/** The address of the one enclosed file with this name or address. */
export function oneSource({ sources }: Examination, name: string): string {
  const found = [...sources.values()].filter((each) => each.address === name || each.name === name);
  if (found.length === 1) return found[0].address;
  if (found.length === 0) {
    throw new TieoutError('no-such-source', `The bundle encloses no file ${quoted(name)}.`, {
      remedy: 'Give its name or its address.',
    });
  }
  throw new TieoutError('several-sources', `Several enclosed files are called ${quoted(name)}.`, {
    remedy: `Give its address: ${found
      .slice(0, 10)
      .map(({ address }) => address)
      .join(' or ')}.`,
  });
}
