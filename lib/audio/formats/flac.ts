import { decoder } from '@audio/decode-flac';
import { checkExtent, type AudioLimits } from '../limits.js';
import { cutOff, type Recording } from '../recording.js';

let flac = await decoder();

export async function decodeFlac(file: Buffer, limits: AudioLimits): Promise<Recording> {
  if (file.length < 42) throw cutOff('its header is incomplete');
  const sampleRate = file.readUIntBE(18, 3) >> 4;
  const length = file.readUIntBE(21, 5) % 2 ** 36;
  checkExtent({ sampleRate, channelCount: ((file[20] >> 1) & 7) + 1, length }, limits);
  const { channelData } = flac.decode(file);
  if (channelData[0]?.length !== length) flac = await decoder();
  if (!(channelData[0]?.length >= length)) throw cutOff(`it should have ${length} samples`);
  return { channels: channelData, sampleRate };
}
