import { benchExtremes } from './extremes.ts';
import { benchInterfaces } from './interfaces.ts';
import { benchPeers } from './peers.ts';

/*
 *   npm run bench                               every command, then the extremes
 *   npm run bench -- interfaces [command…]
 *   npm run bench -- extremes [document|graph]
 *   npm run bench -- peers [text|rules]         needs the evaluation data
 */

const SUITES = new Map([
  ['interfaces', benchInterfaces],
  ['extremes', benchExtremes],
  ['peers', benchPeers],
]);

const [asked, ...only] = process.argv.slice(2);
for (const name of asked ? [asked] : ['interfaces', 'extremes']) {
  const suite = SUITES.get(name);
  if (!suite) throw new Error(`No suite "${name}". There are ${[...SUITES.keys()].join(', ')}.`);
  await suite(only);
}
