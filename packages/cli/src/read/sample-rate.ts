/** The filter is a sinc under a Blackman window, with this many zeros on each side. */
const ZEROS = 32;
/** Its table has this many entries from one zero to the next. */
const STEPS = 512;
/** The filter cuts a little below half the lower rate, so that its slope ends there. */
const CUTOFF = 0.93;

function filterTable(): Float64Array {
  return new Float64Array(ZEROS * STEPS + 2).map((_, i) => {
    const angle = (Math.PI * i) / STEPS;
    const window = 0.42 + 0.5 * Math.cos(angle / ZEROS) + 0.08 * Math.cos((2 * angle) / ZEROS);
    return i === 0 ? 1 : (window * Math.sin(angle)) / angle;
  });
}

/** The same sound at another rate, with no delay, and without the tones that are too high for it. */
export function changeRate(samples: Float32Array, rate: number, newRate: number): Float32Array {
  if (newRate === rate) return samples;
  const table = filterTable();
  const band = CUTOFF * Math.min(1, newRate / rate);
  const reach = ZEROS / band;
  return new Float32Array(Math.ceil((samples.length * newRate) / rate)).map((_, i) => {
    const centre = (i * rate) / newRate;
    const last = Math.min(samples.length - 1, centre + reach);
    let sum = 0;
    for (let j = Math.max(0, Math.ceil(centre - reach)); j <= last; j++) {
      const place = Math.abs(j - centre) * band * STEPS;
      const entry = Math.floor(place);
      sum += samples[j] * (table[entry] + (place - entry) * (table[entry + 1] - table[entry]));
    }
    return band * sum;
  });
}
