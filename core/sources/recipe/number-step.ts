/** Commas count only between groups of three digits, so a decimal comma is refused rather than misread. */
const NUMBER = /^([-+\u2212]?)([1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(\d*))?(?:[eE]([-+]?\d{1,3}))?$/;
const MAX_LENGTH = 400;

/** Writes a number with so many decimals. A half rounds away from zero, as in a spreadsheet or PostgreSQL's numeric. */
export function numberStep(decimals: number): (cell: string) => string | undefined {
  return (cell) => {
    const parts = cell.length > MAX_LENGTH ? null : NUMBER.exec(cell.trim());
    if (!parts) return undefined;
    const [, sign, whole, fraction = '', exponent = '0'] = parts;
    const digits = whole.replaceAll(',', '') + fraction;
    if (digits === '') return undefined;
    const shift = decimals - fraction.length + Number(exponent);
    const scale = 10n ** BigInt(Math.abs(shift));
    const units = shift >= 0 ? BigInt(digits) * scale : (BigInt(digits) + scale / 2n) / scale;
    const text = units.toString().padStart(decimals + 1, '0');
    const point = text.length - decimals;
    const minus = sign !== '' && sign !== '+' && units !== 0n ? '-' : '';
    return minus + text.slice(0, point) + (decimals > 0 ? `.${text.slice(point)}` : '');
  };
}
