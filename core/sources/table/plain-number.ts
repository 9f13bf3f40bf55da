// A stored number has one spelling in every binary format: no exponent, and no zeros that say nothing.

const DECIMAL = /^([-+]?)(\d*)(?:\.(\d*))?(?:[eE]([-+]?\d{1,3}))?$/;

/** `1.250e+01` is `12.5`. Undefined if it is no number. No digit is lost. */
export function plainDecimal(text: string): string | undefined {
  const [, sign, whole = '', fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (whole + fraction === '') return undefined;
  const point = whole.length + Number(exponent);
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  let end = digits.length;
  while (end > Math.max(0, point) && digits[end - 1] === '0') end--;
  const [before, after] = [digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point), end)];
  const plain = (before.replace(/^0+/, '') || '0') + (after && `.${after}`);
  return sign === '-' && plain !== '0' ? `-${plain}` : plain;
}

/** The fewest digits that name this double. NaN, with which some programs mark a gap, is blank. */
export function plainNumber(value: number): string {
  if (Number.isNaN(value)) return '';
  const text = String(value);
  return text.includes('e') ? plainDecimal(text)! : text;
}
