// From what a pipeline gave for one id to the value that is stored, or to the reason why there is none.
import { unstorable } from '../../format/records/entries.js';
import { BLANK_VALUE, VALUE_SEPARATOR } from '../../format/records/recipe.js';
import { quoted } from '../../platform/portable/text.js';
import type { MappingTable } from '../../sources/mapping/mapping-table.js';
import { describeRefusal } from '../../sources/portable/step-words.js';
import { RowRecipe, joinValues, type RowRules } from '../../sources/recipe/row-recipe.js';
import { isBlank } from '../../sources/table/cells.js';
import type { ChosenMapping } from './enclose-mapping.js';

/** A row as its pipeline gave it. Null is a column that the pipeline does not have. */
export interface Claim {
  readonly raw: string | null;
  readonly value: string | null;
  /** Its cells in the recipe's key columns, where the records have them. */
  readonly keys?: readonly string[];
}

/** `raw` is the code after the steps, since release 1 would accuse the cell as written. */
export type Settled = { readonly value: string; readonly raw: string | null; readonly refused?: undefined } | Refused;
export interface Refused {
  readonly refused: string;
  /** The code that the first mapping lacks. */
  readonly unmapped?: string;
}

const BLANK_CODE = { refused: 'Its code is blank.' };
const BLANK_CLAIM = { refused: 'Its value is blank.' };
export const BROKEN_TEXT = { refused: 'It holds a NUL or a broken character.' };
const CODES_KEPT = 10_000;

function whyUnmapped(table: MappingTable, raw: string): string {
  const alike = table.lookAlike(raw);
  if (alike) return ` It has ${quoted(alike)}, but codes match to the letter, spaces and accents included.`;
  if (raw === table.rawColumn) return ' Its first line is taken as its header.';
  if (!table.isTarget(raw)) return '';
  return ` That is one of its results, in ${quoted(table.targetColumn)}: check which of its columns holds the raw codes.`;
}

export class ClaimSettler {
  readonly rows: RowRecipe;
  private readonly byCell = new Map<string, Settled>();
  /** Neighbouring rows often share a code, and comparing is quicker than hashing. */
  private lastCell?: string;
  private lastSettled?: Settled;

  /** A separate pipeline may give a code as written or after the steps; `isAsWritten` tells which, where that is known. */
  constructor(
    rules: RowRules,
    private readonly mapping: ChosenMapping,
    private readonly isAsWritten: (raw: string) => boolean | undefined = () => true,
  ) {
    this.rows = new RowRecipe(rules, mapping.tables);
  }

  settle(claim: Claim): Settled {
    const { raw, value, keys } = claim;
    if (raw === null || value !== null || keys) return this.work(claim);
    if (raw === this.lastCell) return this.lastSettled!;
    let settled = this.byCell.get(raw);
    if (settled) {
      this.lastCell = raw;
      return (this.lastSettled = settled);
    }
    if (this.byCell.size === CODES_KEPT || unstorable(raw)) return this.work(claim);
    // A cell may be a slice that keeps its whole chunk of the file alive.
    const copy = Buffer.from(raw).toString();
    this.byCell.set(copy, (settled = this.work({ raw: copy, value })));
    return settled;
  }

  /** All the rows of one id, under `several_values`. */
  settleAll(claims: readonly Claim[]): Settled {
    const values: string[] = [];
    let blank: Settled = BLANK_CODE;
    for (const settled of claims.flatMap((claim) => this.parts(claim)).map((claim) => this.settle(claim))) {
      if (settled === BLANK_CODE || settled === BLANK_CLAIM) blank = settled;
      else if (settled.refused !== undefined) return settled;
      else if (settled.value === BLANK_VALUE) blank = settled;
      else values.push(settled.value);
    }
    return values.length === 0 ? blank : { value: joinValues(values), raw: null };
  }

  /** A pipeline may have joined an id's codes already. */
  private parts(claim: Claim): Claim[] {
    const { raw, value } = claim;
    if (!raw?.includes(VALUE_SEPARATOR) || this.isAsWritten(raw)) return [claim];
    return value === null
      ? raw.split(VALUE_SEPARATOR).map((part) => ({ ...claim, raw: part }))
      : [{ raw: null, value }];
  }

  private work({ raw, value, keys }: Claim): Settled {
    const { nulls, keep_blank } = this.rows.rules;
    if (unstorable(raw) || unstorable(value)) return BROKEN_TEXT;
    const code = raw === null ? null : this.codeOf(raw);
    if (typeof code === 'object' && code) return code;
    if (code === '' && !keep_blank) return BLANK_CODE;
    const mapped = code === '' ? BLANK_VALUE : code === null ? undefined : this.mapped(code, keys);
    if (typeof mapped === 'object') return mapped;
    if (value !== null && isBlank(value, nulls))
      return keep_blank ? { value: BLANK_VALUE, raw: code || null } : BLANK_CLAIM;
    const stored = value ?? mapped;
    return stored === undefined
      ? { refused: 'It has no value, and no mapping table gives one.' }
      : { value: stored, raw: code || null };
  }

  private codeOf(raw: string): string | Refused {
    const code = this.rows.code(raw);
    if (code === raw || isBlank(raw, this.rows.rules.nulls)) return code as string;
    const isAsWritten = this.isAsWritten(raw) ?? typeof code === 'string';
    return !isAsWritten ? raw : typeof code === 'string' ? code : { refused: describeRefusal(code) };
  }

  /** Undefined where there is no table, or the records lack its keys. */
  private mapped(code: string, keys?: readonly string[]): string | Refused | undefined {
    const { version, tables } = this.mapping;
    if (!tables || (tables[0]?.keyColumns.length && !keys)) return undefined;
    let value = code;
    for (const [at, table] of tables.entries()) {
      const lines = table.lookUp(value, at === 0 ? keys : undefined);
      const name = tables.length === 1 ? `Mapping ${version}` : `Table ${at + 1} of mapping ${version}`;
      const asked = quoted(value) + (at === 0 && keys ? ` in ${keys.map(quoted).join(', ')}` : '');
      if (lines.length === 0)
        return {
          refused: `${name} has no value for the code ${asked}.${whyUnmapped(table, value)}`,
          unmapped: at === 0 ? code : undefined,
        };
      if (lines.length > 1) {
        const ways = lines.map(({ target, line }) => `${quoted(target)} (line ${line})`).join(' and ');
        return { refused: `${name} maps the code ${asked} in more than one way: ${ways}.` };
      }
      value = lines[0].target;
    }
    return unstorable(value) ? { refused: `Mapping ${version} gives a value that holds a NUL.` } : value;
  }
}
