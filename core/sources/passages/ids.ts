// When two spellings are one id.

/** The same for every spelling that could be one id, so it serves to look ids up. */
export const keyOf = (id: string): string => id.toUpperCase().replace(/[^\p{L}\d]/gu, '');

const groupsOf = (id: string): string[] => id.toUpperCase().match(/\d+|\p{L}+/gu) ?? [];

/** The same for spellings that differ only in the zeros that pad their groups. */
export const unpaddedKeyOf = (id: string): string =>
  groupsOf(id)
    .map((group) => group.replace(/^0+(?=\d)/, ''))
    .join('-');

/** So long an id is not made into another by losing a dash. */
const DISTINCTIVE_LENGTH = 8;

function cutsOf(id: string): number[] {
  let length = 0;
  return groupsOf(id).map((group) => (length += group.length));
}

/** 1-23-4 is not 12-3-4; but 027-01003 is 027-01-003, whose dash was lost at the end of a line. */
export function isSameId(one: string, other: string): boolean {
  if (keyOf(one) !== keyOf(other)) return false;
  const [fewer, more] = [cutsOf(one), cutsOf(other)].sort((a, b) => a.length - b.length);
  // The figures after a point number a part of the parcel before it.
  const isDivided = (id: string): boolean => /-.*\.\d+$/.test(id);
  if (fewer.length < more.length && (keyOf(one).length < DISTINCTIVE_LENGTH || isDivided(one) !== isDivided(other)))
    return false;
  return fewer.every((cut) => more.includes(cut));
}
