import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { loadAnalyzer } from '../../src/io/load-analyzer.ts';
import { packagePath } from '../../src/io/package-files.ts';
import { shared, verify } from '../harness.ts';

type Library = typeof import('../../src/browser.ts');

/** Engines may differ in the last digits of a logarithm. */
const rounded = (results: unknown): string =>
  JSON.stringify(results, (_, value) => (typeof value === 'number' ? Number(value.toFixed(6)) : value));

/** `semlens/browser`, on a bare page that is given only the package's files, against the library in Node. */
export async function scoringInThePage(browser: Browser, url: string): Promise<void> {
  const page = await browser.newPage();
  await page.route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(
      pathname === '/' ? { contentType: 'text/html', body: '' } : { path: packagePath(pathname.slice(1)) },
    );
  });
  await page.goto(url);
  const texts = [
    readFileSync(shared('data/text/gutenberg/carroll-alice.txt'), 'utf8'),
    'THE MICE’S ﬁelds near İstanbul',
    '',
  ];
  const inPage = await page.evaluate(
    async ({ texts, script }) => {
      const { createAnalyzer }: Library = await import(script);
      const [wordnet, tagger, glosses] = await Promise.all(
        ['wordnet', 'tagger', 'glosses'].map(async (name) =>
          (await fetch(`/assets/${name}.bin`)).arrayBuffer(),
        ),
      );
      const analyzer = createAnalyzer({ wordnet, tagger, glosses });
      return texts.map((text) => [
        analyzer.diversity(text, { explain: true }),
        analyzer.nouns(text),
        analyzer.timeline(text),
      ]);
    },
    { texts, script: '/browser.js' },
  );
  const analyzer = await loadAnalyzer();
  const inNode = texts.map((text) => [
    analyzer.diversity(text, { explain: true }),
    analyzer.nouns(text),
    analyzer.timeline(text),
  ]);
  verify(
    'semlens/browser gives the scores, nouns and timelines that Node does',
    rounded(inPage) === rounded(inNode),
  );
  await page.close();
}
