// These filters change a voice, and differently from one take to the next.
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** A WAV file of one channel of 32-bit floats, which is what the browser captures. */
function wavFile(blocks, sampleRate) {
  const bytes = blocks.reduce((sum, block) => sum + block.byteLength, 0);
  const [shorts, longs] = [Uint16Array, Uint32Array].map((type) => type.of.bind(type));
  const [floatFormat, channels, sampleBytes] = [3, 1, 4];
  const format = [
    shorts(floatFormat, channels),
    longs(sampleRate, sampleRate * sampleBytes),
    shorts(sampleBytes, 8 * sampleBytes),
  ];
  const parts = ['RIFF', longs(36 + bytes), 'WAVE', 'fmt ', longs(16), ...format, 'data', longs(bytes), ...blocks];
  return new Blob(parts, { type: 'audio/wav' });
}

/** Records PCM. `whileRecording` is called once sound flows, and the recording ends when its promise does. */
export async function record(whileRecording) {
  if (!navigator.mediaDevices) throw new Error('Browsers offer the microphone only on localhost or over HTTPS.');
  const context = new AudioContext();
  let stream;
  try {
    await context.audioWorklet.addModule('capture-worklet.js');
    const capture = new AudioWorkletNode(context, 'capture', { numberOfOutputs: 0 });
    const blocks = [];
    capture.port.onmessage = ({ data }) => blocks.push(data);
    stream = await navigator.mediaDevices.getUserMedia({ audio: { ...UNPROCESSED, channelCount: 1 } });
    context.createMediaStreamSource(stream).connect(capture);
    await context.resume();
    await whileRecording();
    return wavFile(blocks, context.sampleRate);
  } finally {
    stream?.getTracks().forEach((track) => track.stop());
    await context.close();
  }
}
