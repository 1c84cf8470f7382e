import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

function chromiumOnPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** Starts the Chromium on PATH, after installing Debian's if there is none. */
export function launchChromium(): Promise<Browser> {
  if (!chromiumOnPath()) {
    execFileSync('apt-get', ['update', '-qq'], { stdio: 'inherit' });
    execFileSync('apt-get', ['install', '-qq', '-y', 'chromium'], { stdio: 'inherit' });
  }
  return chromium.launch({ executablePath: chromiumOnPath(), args: ['--disable-gpu', '--disable-quic'] });
}
