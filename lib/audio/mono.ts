/** A channel with less than this share of the loudest one's power (−30 dB) is an unused input. */
const SILENT_POWER = 1e-3;

/** Below this correlation with the loudest channel, a channel is wired in reverse. */
const INVERTED_CORRELATION = -0.5;

function covariance(a: Float32Array, b: Float32Array): number {
  let sumA = 0;
  let sumB = 0;
  let products = 0;
  for (let i = 0; i < a.length; i++) {
    sumA += a[i];
    sumB += b[i];
    products += a[i] * b[i];
  }
  return (products - (sumA * sumB) / a.length) / a.length;
}

/** The mean of the channels, less silent ones, which would lower the level, and with inverted ones turned back. */
export function mixToMono(channels: readonly Float32Array[]): Float32Array {
  if (channels.length === 1) return channels[0];
  const measured = channels.map((samples) => ({ samples, power: Math.max(0, covariance(samples, samples)) }));
  const loudest = measured.reduce((best, channel) => (channel.power > best.power ? channel : best));
  const live = measured.filter(({ power }) => !(power < SILENT_POWER * loudest.power));

  const mono = new Float32Array(channels[0].length);
  for (const { samples, power } of live) {
    const correlation =
      samples === loudest.samples ? 1 : covariance(samples, loudest.samples) / Math.sqrt(power * loudest.power);
    const gain = (correlation < INVERTED_CORRELATION ? -1 : 1) / live.length;
    for (let i = 0; i < mono.length; i++) mono[i] += gain * samples[i];
  }
  return mono;
}
