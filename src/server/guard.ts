import type { IncomingHttpHeaders } from 'node:http';
import { Refusal } from './failure.ts';

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/**
 * Keeps other sites' pages out. A foreign Host is what DNS rebinding looks like, and a foreign Origin a
 * cross-site request. The port in Host is free, so that a forwarded port works; Origin must have the same one.
 */
export function refuseForeign({ host = '', origin }: IncomingHttpHeaders): void {
  const own = LOOPBACK_HOST.exec(host);
  if (!own) {
    throw new Refusal(
      'forbidden',
      `the Host ${JSON.stringify(host)} is refused. Use 127.0.0.1 or localhost.`,
    );
  }
  if (origin === undefined) return;
  const caller = origin.startsWith('http://') && LOOPBACK_HOST.exec(origin.slice('http://'.length));
  if (!caller || caller[1] !== own[1]) {
    throw new Refusal(
      'forbidden',
      `the Origin ${JSON.stringify(origin)} is refused. Only this server's own pages may call it from a browser.`,
    );
  }
}
