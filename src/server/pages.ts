import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { packagePath } from '../io/package-files.ts';

/** The editor writes a style sheet of its own, which the nonce lets through. */
const policy = (nonce: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');

/** The workbench's built files, by URL. They are read once, so no request ever names a file on disk. */
export function readPages(): Map<string, () => Response> {
  const folder = dirname(packagePath('web/index.html'));
  const pages = new Map<string, () => Response>();
  for (const name of readdirSync(folder)) {
    const content = readFileSync(join(folder, name), 'utf8');
    const isIndex = name === 'index.html';
    pages.set(isIndex ? '/' : `/${name}`, () => {
      const nonce = randomBytes(16).toString('base64');
      return new Response(isIndex ? content.replace('{{nonce}}', nonce) : content, {
        headers: {
          'Content-Type': getMimeType(name) ?? 'text/plain',
          'Content-Security-Policy': policy(nonce),
          'Cross-Origin-Resource-Policy': 'same-origin',
          'X-Content-Type-Options': 'nosniff',
          'Cache-Control': 'no-cache',
        },
      });
    });
  }
  return pages;
}
