import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The Chromium on PATH, kept from calling home. */
export function launchChromium(extraArgs: string[] = []) {
  return chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      ...extraArgs,
    ],
  });
}
