// A footnote mark on an id is no part of it, and its note may take the parcel out of the change.
import type { Flow } from '../flow.js';
import type { Span } from '../portable/document.js';
import { overlapping } from '../portable/places.js';
import * as forms from '../vocabulary/forms.js';
import { EXCEPT, LEFT_AS_IT_IS, PART } from '../vocabulary/parcels.js';
import type { Objection } from './objection.js';

const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const LIMITS = [PART, EXCEPT, LEFT_AS_IT_IS, forms.CONFINES, forms.ON_CONDITION, /\bsubject to\b|\bsee\b/i];

const lowered = (text: string): string => text.replace(/[⁰¹²³⁴-⁹]/g, (figure) => String(RAISED.indexOf(figure)));

/** The mark straight after a span of the flow, or after the comma that follows it. */
function markAfter(flow: Flow, span: Span): { sign: string; end: number } | undefined {
  const { text, marks } = flow.document;
  const { end } = flow.inDocument(span);
  const raised = overlapping(marks, { start: end, end: end + 2 }).find(({ kind }) => kind === 'note-mark');
  const written = raised
    ? text.slice(raised.start, raised.end)
    : /^[,.;]?([*†‡]+|[⁰¹²³⁴-⁹]+)/.exec(text.slice(end, end + 5))?.[1];
  const sign = lowered(written ?? '')
    .replace(/[\s[\]()]/g, '')
    .split(',')[0];
  return sign ? { sign, end: raised?.end ?? end + 5 } : undefined;
}

export class Footnotes {
  private readonly notes = new Map<string, RegExpExecArray[]>();

  constructor(private readonly flow: Flow) {}

  /** A note that does more than describe the parcel is for a person to read. */
  objectionTo(span: Span): Objection | undefined {
    const mark = markAfter(this.flow, span);
    const note = mark && this.notesOf(mark.sign).find(({ index }) => index >= mark.end - 4)?.[1];
    const isHarmless = (text: string): boolean =>
      forms.DESCRIBES_PARCEL.test(text) && !LIMITS.some((words) => words.test(text));
    return note === undefined || isHarmless(note) ? undefined : { doubt: 'annotated' };
  }

  private notesOf(sign: string): RegExpExecArray[] {
    const pattern = new RegExp(`(?<=^|\\s)[[(]?${sign.replace(/\W/g, '\\$&')}[\\])]?\\s?(?=\\p{L})([^\\n]+)`, 'gu');
    const opensNote = ({ index, input }: RegExpExecArray): boolean =>
      /\W/.test(sign) || /(?:\n|\. )$/.test(input.slice(index - 2, index));
    if (!this.notes.has(sign))
      this.notes.set(sign, [...lowered(this.flow.document.text).matchAll(pattern)].filter(opensNote));
    return this.notes.get(sign)!;
  }
}
