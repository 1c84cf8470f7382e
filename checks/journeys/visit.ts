import type { Browser, Locator, Page } from 'playwright-core';
import { verify } from '../harness.ts';

export const MARKUP = '<img src=x onerror=alert(1)>';

/** Opens the workbench for one journey, and fails the check on any fault that the page shows along the way. */
export async function visit(
  browser: Browser,
  url: string,
  journey: (page: Page) => Promise<void>,
): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  const faults: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on('console', (message) => {
    // The browser logs each refused request, and the journeys make some on purpose.
    if (message.type() === 'error' && !/status of 4\d\d/.test(message.text())) faults.push(message.text());
  });
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`a request to ${request.url()}`);
  });
  await page.goto(url);
  await journey(page);
  verify(
    `${journey.name}: no script error, policy violation or outside request ${faults.join('; ')}`,
    faults.length === 0,
  );
  await page.close();
}

/** Passes once the element is on the page. If it never comes, the check ends with the locator's error. */
export async function sees(claim: string, element: Locator): Promise<void> {
  await element.first().waitFor();
  verify(claim, true);
}

export function region(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

/** Drops a file on the view, as the desktop would. */
export async function drop(page: Page, name: string, content: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content],
  );
  await page.locator('.view:visible .card').first().dispatchEvent('drop', { dataTransfer });
}

export async function fitsNarrowWindow(page: Page): Promise<void> {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
  verify('a narrow window needs no sideways scrolling', true);
}
