import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Waveform } from '../../lib/audio/index.js';
import { launchChromium } from '../report/chromium.js';
import { noTestData } from '../support/data.js';
import { scratchFolders } from '../support/scratch.js';
import { saved, say, takesOf, testVerifier } from '../verifier/voices.js';
import { KEYS, served } from './client.js';

const folder = scratchFolders()();

/** Runs in the page: notes the microphone's settings, and counts the seconds that have been captured. */
function watchMicrophone() {
  const { mediaDevices } = navigator;
  const getUserMedia = mediaDevices.getUserMedia.bind(mediaDevices);
  mediaDevices.getUserMedia = async (constraints) => {
    const stream = await getUserMedia(constraints);
    [window.track] = stream.getAudioTracks();
    window.settings = window.track.getSettings();
    return stream;
  };
  window.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(context, ...rest) {
      super(context, ...rest);
      window.seconds = 0;
      this.port.addEventListener('message', ({ data }) => (window.seconds += data.length / context.sampleRate));
    }
  };
}

describe.skipIf(noTestData)('the page', () => {
  it('enrols and verifies from the microphone, and shows decisions as text', async () => {
    // A busy machine drops some of the sound, so the threshold is a lenient one.
    const verifier = await testVerifier({ falseAcceptRate: 0.2 });
    const { url } = await served(verifier);
    const browser = await launchChromium([
      '--use-fake-ui-for-media-stream',
      '--use-fake-device-for-media-stream',
      `--use-file-for-fake-audio-capture=${join(folder, 'microphone.wav')}%noloop`,
    ]);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const complaints: string[] = [];
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    page.on('pageerror', ({ message }) => complaints.push(message));
    await page.addInitScript(watchMicrophone);
    const response = await page.goto(url);
    expect(response!.headers()['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);

    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const status = () => expect.poll(() => page.getByRole('status').innerText(), { timeout: 20_000 });
    // The fake device reads its file anew each time that it is opened.
    const speak = async (button: string, audio: Waveform) => {
      saved(folder, 'microphone', audio);
      await press(button);
      await status().toContain('Recording');
      await expect.poll(() => page.evaluate('seconds'), { timeout: 20_000 }).toBeGreaterThan(1.5);
      await press('Stop');
    };

    await press('Record and verify');
    await status().toContain('Enter the key and an id');
    const id = '<b>Zoë</b> & co/1';
    await page.getByLabel('API key').fill(KEYS.apiKey);
    await page.getByLabel('Id', { exact: true }).fill(id);
    for (const take of takesOf('alice')) await speak('Record a take', take);
    await press('Enrol');
    await status().toContain(`Enrolled\n“${id}”`);
    await speak('Record and verify', say('alice', 0));
    await status().toMatch(/^Accepted\n.*The score is -?\d/);
    await speak('Record and verify', { samples: new Float32Array(16000), sampleRate: 16000 });
    await status().toBe('Rejected (silence)\nThe recording is silent.');

    const unprocessed = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    expect(await page.evaluate('settings')).toMatchObject(unprocessed);
    expect(await page.evaluate('track.readyState')).toBe('ended');
    expect(complaints).toEqual([]);
  });
});
