// The chance of finding at most so many deviations in a sample. Terms are taken in logarithms, so none overflows.

const SMALL_LOG_FACTORIALS = [0];
for (let n = 1; n < 64; n++) SMALL_LOG_FACTORIALS.push(SMALL_LOG_FACTORIALS[n - 1] + Math.log(n));

/** Stirling's series, whose first term left out is below 1e-15 from 64 on. */
function logFactorial(n: number): number {
  if (n < SMALL_LOG_FACTORIALS.length) return SMALL_LOG_FACTORIALS[n];
  const correction = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + correction;
}

const logChoose = (n: number, k: number): number => logFactorial(n) - logFactorial(k) - logFactorial(n - k);

/** Sums from `most` down to `least`, stopping below the mean once the terms no longer change the sum. */
function lowerTail(least: number, most: number, mean: number, logChance: (found: number) => number): number {
  let sum = 0;
  for (let found = most; found >= least; found--) {
    const term = Math.exp(logChance(found));
    if (found < mean && sum + term === sum) break;
    sum += term;
  }
  return sum;
}

/** Each item deviates with the chance `rate`, which is above 0. */
export function binomialAtMost(deviations: number, size: number, rate: number): number {
  if (deviations >= size) return 1;
  if (rate >= 1) return 0;
  const logChance = (found: number): number =>
    logChoose(size, found) + found * Math.log(rate) + (size - found) * Math.log1p(-rate);
  return lowerTail(0, deviations, size * rate, logChance);
}

/** `deviant` items of the population deviate, and the sample is drawn without replacement. */
export function hypergeometricAtMost(deviations: number, size: number, deviant: number, population: number): number {
  if (deviations >= Math.min(size, deviant)) return 1;
  const sound = population - deviant;
  const logChance = (found: number): number =>
    logChoose(deviant, found) + logChoose(sound, size - found) - logChoose(population, size);
  return lowerTail(Math.max(0, size - sound), deviations, (size * deviant) / population, logChance);
}
