import { chromium } from 'playwright-core';
import { inject } from 'vitest';

/** It can reach this machine and nothing else. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: inject('browser'),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}
