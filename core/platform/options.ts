// A program may pass options that a function does not know. It keeps running, and is told which were ignored.

export const RUN_OPTIONS = ['dryRun', 'create', 'signal', 'onProgress'];
const fold = (name: string): string => name.toLowerCase().replace(/[_-]|s$/g, '');
const told = new Set<string>();

function hint(name: string, known: readonly string[]): string {
  const meant = known.find((other) => fold(other) === fold(name));
  if (meant) return ` Did you mean ${meant}?`;
  return RUN_OPTIONS.includes(name) ? ' It belongs in the last argument, after the options.' : '';
}

/** One warning for each unknown option. Node prints it too, once, since few programs read a result's warnings. */
export function unknownOptions(call: string, given: object, known: readonly string[]): string[] {
  const warnings = Object.entries(given)
    .filter(([name, value]) => value !== undefined && !known.includes(name))
    .map(([name]) => `${call} does not know the option ${name}, and ignored it.${hint(name, known)}`);
  for (const warning of warnings.filter((text) => !told.has(text))) {
    told.add(warning);
    process.emitWarning(warning, { code: 'TIEOUT_UNKNOWN_OPTION' });
  }
  return warnings;
}
