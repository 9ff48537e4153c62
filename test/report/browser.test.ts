import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { writeReport } from '../../lib/report/index.js';
import { lacks } from '../support/programs.js';
import { scratchFolders } from '../support/scratch.js';
import { launchChromium } from './chromium.js';
import { madeUpResults, writeExamples } from './made-up-results.js';

const newFolder = scratchFolders();
const AWKWARD = `</svg>"'><i class="live">&amp;../علي`;

describe.skipIf(lacks('chromium'))('in Chromium, with awkward names', () => {
  let folder: string;
  let browser: Browser;
  let page: Page;
  const requested: string[] = [];

  beforeAll(async () => {
    const results = madeUpResults({
      ...{ recipe: AWKWARD, systems: [AWKWARD], speaker: AWKWARD, phrase: `${AWKWARD}\0`, defences: true },
      attacks: [
        [AWKWARD, null, 3],
        [`${AWKWARD}\0${'x'.repeat(200)}`, 6, 1],
      ],
    });
    folder = newFolder();
    writeExamples(results, folder);
    await writeReport(results, folder);
    browser = await launchChromium();
    page = await browser.newPage();
    page.on('request', (request) => requested.push(request.url()));
    await page.goto(pathToFileURL(join(folder, 'report.html')).href);
  });

  afterAll(() => browser?.close());

  test('names stay text', async () => {
    expect(await page.locator('.live').count()).toBe(0);
    expect(await page.locator('.finding h3').textContent()).toBe(AWKWARD);
  });

  test('every saved figure is well-formed SVG', async () => {
    const figures = readdirSync(join(folder, 'figures')).map((name) =>
      readFileSync(join(folder, 'figures', name), 'utf8'),
    );
    const faults = await page.evaluate(
      (sources) =>
        sources.map(
          (it) =>
            new DOMParser().parseFromString(it, 'image/svg+xml').querySelector('parsererror, .live')?.textContent ??
            null,
        ),
      figures,
    );
    expect(faults).toEqual(Array(13).fill(null));
  });

  test('the audio plays, and nothing but the page is fetched', async () => {
    const seconds = await page
      .locator('audio')
      .first()
      .evaluate(async (audio: HTMLAudioElement) => {
        await audio.play();
        return audio.duration;
      });
    expect(seconds).toBe(1);
    expect(requested.filter((url) => !url.startsWith('data:'))).toEqual([page.url()]);
  });

  test.each([1280, 360])('the page does not scroll sideways at %d pixels', async (width) => {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });
});
