import type { Finding } from '../../../format/portable/status.js';
import { formatCount, plural, visible } from '../../../platform/portable/text.js';
import { checkpoint, type Work } from '../../../platform/work.js';
import { heading, paragraph, table, type Block, type TableRow } from '../blocks.js';
import type { Basis } from './basis.js';

const EXAMPLES = { error: 25, warning: 5 } as const;

interface SameCode {
  count: number;
  readonly examples: Finding[];
}

function example({ id, path, message, severity }: Finding): string {
  const subject = id || (severity === 'error' && path);
  return visible(subject && !message.includes(subject) ? `• ${subject}: ${message}` : `• ${message}`);
}

function codeRow({ count, examples }: SameCode): TableRow {
  const [{ code, severity }] = examples;
  const rest = count - examples.length;
  const lines = examples.map(example);
  if (rest > 0) lines.push(`and ${formatCount(rest)} more, listed in the Excel workpaper`);
  return {
    cells: [
      severity === 'error' ? { text: `Error: ${code}`, tone: 'bad' } : { text: `Warning: ${code}`, tone: 'warn' },
      count,
    ],
    detail: lines.join('\n'),
  };
}

export async function findingsSection(basis: Basis, work: Work): Promise<Block[]> {
  const { errors, warnings } = basis.summary;
  const byCode = new Map<string, SameCode>();
  let seen = 0;
  for (const finding of basis.findings()) {
    const key = `${finding.severity} ${finding.code}`;
    const group = byCode.get(key) ?? { count: 0, examples: [] };
    byCode.set(key, group);
    if (group.count++ < EXAMPLES[finding.severity]) group.examples.push(finding);
    if (++seen % 10_000 === 0) await checkpoint(work, 'Counting findings', seen, errors + warnings);
  }
  if (seen === 0) return [heading('Findings'), paragraph('The checks gave no error and no warning.')];
  return [
    heading('Findings'),
    paragraph(
      `The checks gave ${plural(errors, 'error')} and ${plural(warnings, 'warning')}. Any error fails the bundle.`,
    ),
    table(['Finding', 'Count'], [...byCode.values()].map(codeRow)),
  ];
}
