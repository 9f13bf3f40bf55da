// Streams the rows of one sheet (ECMA-376, part 1, 18.3).
import type { TieoutError } from '../../platform/errors.js';
import { MAX_COLUMNS, MAX_SHEET_BYTES, MAX_TEXT } from '../limits.js';
import { plainNumber } from './number-format.js';
import type { Sheet, Workbook } from './workbook.js';
import { isTrue, unescapeText, visitXml, type Attributes, type XmlVisitor } from './xml.js';
import { damagedWorkbook } from './errors.js';

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?$/;

/** A check box or a picture is anchored from one `row` to another. */
const ANCHORS: readonly unknown[] = ['from', 'to'];

export interface SheetRow {
  readonly number: number;
  /** By column; empty cells are holes. */
  readonly cells: readonly (string | undefined)[];
  readonly isHidden: boolean;
  /** Columns whose formula has no saved result. */
  readonly uncalculated: readonly number[];
}

export interface SheetListener {
  /** Not called for an empty row. */
  row(row: SheetRow): void;
  hiddenColumns?(first: number, last: number): void;
  merged?(range: string): void;
  /** A formula that was never calculated, whose stand-in release 1 took for its result. */
  placeholder?(row: number, column: number): void;
}

/** 0 is A, 26 is AA. */
export function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

/** `B7` is column 1 of row 7. NaN where it is no reference. */
export function parseReference(reference: string): { column: number; row: number } {
  let [at, column] = [0, 0];
  for (; at < reference.length && reference.charCodeAt(at) >= 65 && reference.charCodeAt(at) <= 90; at++) {
    column = column * 26 + reference.charCodeAt(at) - 64;
  }
  return { column: at > 0 ? column - 1 : NaN, row: at < reference.length ? Number(reference.slice(at)) : NaN };
}

class SheetVisitor implements XmlVisitor {
  private rowNumber = 0;
  private rowLength = 0;
  private isRowHidden = false;
  private isRowFilled = false;
  private cells: string[] = [];
  private uncalculated: number[] = [];
  private column = -1;
  private cell: Attributes | undefined;
  private value: string | undefined;
  private hasFormula = false;
  private isInValue = false;

  constructor(
    private readonly workbook: Workbook,
    private readonly sheet: Sheet,
    private readonly listener: SheetListener,
  ) {}

  open(name: string, attributes: Attributes, parent: string | undefined): void {
    if (name === 'c') this.openCell(attributes, parent);
    else if (name === 'row' && (this.workbook.isRelease1 || !ANCHORS.includes(parent)))
      this.openRow(attributes, parent);
    else if (this.cell) {
      const isInline = this.cell.t === 'inlineStr';
      this.isInValue = isInline ? name === 't' && parent !== 'rPh' : name === 'v';
      if (this.isInValue && !isInline && this.value !== undefined) throw this.damaged('a cell has two values');
      if (this.isInValue) this.value ??= '';
      if (name === 'f') this.hasFormula = true;
    } else if (name === 'mergeCell') this.listener.merged?.(attributes.ref ?? '');
    else if (name === 'col' && isTrue(attributes.hidden)) {
      this.listener.hiddenColumns?.(Number(attributes.min) - 1, Number(attributes.max) - 1);
    }
  }

  text(text: string): void {
    if (!this.isInValue) return;
    this.value += text;
    if ((this.rowLength += text.length) > MAX_TEXT) throw this.damaged('a row is far longer than Excel allows');
  }

  close(name: string): void {
    this.isInValue = false;
    if (name === 'c') this.closeCell();
    else if (name === 'row' && this.isRowFilled) {
      const { rowNumber: number, cells, isRowHidden: isHidden, uncalculated } = this;
      this.isRowFilled = false;
      this.listener.row({ number, cells, isHidden, uncalculated });
    }
  }

  private openRow({ r, hidden, ht }: Attributes, parent: string | undefined): void {
    const number = r === undefined ? this.rowNumber + 1 : Number(r);
    // Programs disagree on what a repeated or misplaced row or cell means.
    if (parent !== 'sheetData' || !Number.isSafeInteger(number) || number <= this.rowNumber) {
      throw this.damaged('its rows are out of order');
    }
    this.rowNumber = number;
    this.rowLength = 0;
    this.isRowHidden = isTrue(hidden) || ht === '0';
    this.isRowFilled = false;
    this.cells = [];
    this.uncalculated = [];
    this.column = -1;
  }

  private openCell(attributes: Attributes, parent: string | undefined): void {
    const { column, row } =
      attributes.r === undefined ? { column: this.column + 1, row: this.rowNumber } : parseReference(attributes.r);
    if (parent !== 'row' || row !== this.rowNumber || !(column > this.column && column < MAX_COLUMNS)) {
      throw this.damaged('its cells are out of order');
    }
    this.column = column;
    this.cell = attributes;
    this.value = undefined;
    this.hasFormula = false;
  }

  private closeCell(): void {
    const { value, column } = this;
    const { t: type = 'n', s: style = '0' } = this.cell!;
    this.cell = undefined;
    const isPlaceholder = this.hasFormula && this.workbook.awaitsCalculation && (value === '0' || value === '');
    if (isPlaceholder && this.workbook.isRelease1) this.listener.placeholder?.(this.rowNumber, column);
    if (value === undefined || (value === '' && type !== 'str') || (isPlaceholder && !this.workbook.isRelease1)) {
      if (this.hasFormula) this.uncalculated.push(column);
      this.isRowFilled ||= this.hasFormula;
      return;
    }
    const text = this.cellText(value, type, Number(style));
    if (text === undefined) throw this.damaged(`cell ${columnLetters(column)}${this.rowNumber} has no readable value`);
    this.cells[column] = text;
    this.isRowFilled ||= text.trim() !== '';
  }

  private cellText(value: string, type: string, style: number): string | undefined {
    switch (type) {
      case 's':
        return /^\d+$/.test(value) ? this.workbook.sharedText(Number(value)) : undefined;
      case 'n': {
        const stored = value.trim();
        const isNumber = NUMBER.test(stored) && Number.isFinite(Number(stored));
        return isNumber ? (this.workbook.numberFormat(style) ?? plainNumber)(stored) : undefined;
      }
      case 'b':
        return isTrue(value) ? 'TRUE' : 'FALSE';
      case 'str':
      case 'inlineStr':
        return unescapeText(value);
      case 'd':
      case 'e':
        return value;
      default:
        return undefined;
    }
  }

  private damaged(detail: string): TieoutError {
    return damagedWorkbook(this.workbook.zip.name, detail, `sheet ${this.sheet.name}, row ${this.rowNumber || 1}`);
  }
}

/** Reads on at each step, calling the listener, and gives the progress. */
export function scanSheet(workbook: Workbook, sheet: Sheet, listener: SheetListener): Generator<number> {
  return visitXml(workbook.zip, sheet.part, MAX_SHEET_BYTES, new SheetVisitor(workbook, sheet, listener));
}
