export function signalLevel(samples: Float32Array) {
  let sum = 0;
  let squares = 0;
  let peak = 0;
  for (let n = 0; n < samples.length; n++) {
    sum += samples[n];
    squares += samples[n] * samples[n];
    if (Math.abs(samples[n]) > peak) peak = Math.abs(samples[n]);
  }
  const count = samples.length || 1;
  return { mean: sum / count, rms: Math.sqrt(squares / count), peak };
}

export function softClip(samples: Float32Array, drive: number) {
  const output = new Float32Array(samples.length);
  for (let n = 0; n < samples.length; n++) output[n] = Math.tanh(drive * samples[n]) / drive;
  return output;
}

function scramble(value: number) {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

export function gaussianNoise(length: number, seed: number, deviation = 1) {
  const gamma = 0x9e3779b9;
  const key = scramble(seed + gamma);
  const output = new Float32Array(length);
  for (let n = 0; n < length; n++) {
    const bits = scramble(scramble(n) ^ key);
    const radius = Math.sqrt(-2 * Math.log(Math.fround(Math.fround(bits >>> 1) + 0.5) / 2 ** 31));
    output[n] = deviation * radius * Math.sin((scramble(bits + gamma) * Math.PI) / 2 ** 32);
  }
  return output;
}
