import { launchChromium } from './chromium.ts';
import { droppingGraphs, exploringTheExample } from './journeys/graph.ts';
import { scoringInThePage } from './journeys/library.ts';
import { droppingTexts, typingAndChoosing } from './journeys/text.ts';
import { visit } from './journeys/visit.ts';
import { serve } from './served.ts';

const browser = await launchChromium();
const { url, stop } = await serve();
try {
  for (const journey of [typingAndChoosing, droppingTexts, exploringTheExample, droppingGraphs]) {
    await visit(browser, url, journey);
  }
  await scoringInThePage(browser, url);
} finally {
  await browser.close();
  stop();
}
