const INVISIBLE = /\p{Cc}\[[\d;]*m|[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
const PLAIN = /^[!-~]*$/;
/** A terminal's colour code, or a character with its accents, which have to be composed together. */
const CLUSTER = /\p{Cc}\[[\d;]{0,24}m|.[\p{M}\p{Default_Ignorable_Code_Point}]{0,8}/gsu;

const PLAIN_SPELLINGS: Record<string, string> = Object.fromEntries(
  Object.entries({
    "'": '‘’‚‛ʼ′´',
    '"': '“”„‟«»″',
    '-': '‐‑‒–−',
    '--': '—―',
    '©': '™',
    ae: 'æ',
    oe: 'œ',
    Ae: 'Æ',
    Oe: 'Œ',
  }).flatMap(([plain, variants]) => [...variants].map((variant) => [variant, plain])),
);

/** Text without its typography, and for each of its units the span that it came from. */
export interface PlainText {
  readonly text: string;
  /** Absent when nothing had to change. */
  readonly origins?: { readonly starts: number[]; readonly ends: number[] };
}

/** NFKC, but a fraction, a footnote mark or a sign does not open into characters that would be tokenised anew. */
function normalised(cluster: string): string {
  const compatible = cluster.normalize('NFKC');
  return /^(?:[\p{L}\p{M}]+|\.+)$/u.test(compatible) || /^[\uff01-\uff5e]$/.test(cluster)
    ? compatible
    : cluster.trim();
}

/** Straightens quotes and dashes, composes accents, opens ligatures, and drops what cannot be seen. */
export function plainText(written: string): PlainText {
  if (PLAIN.test(written)) return { text: written };
  const origins = { starts: [] as number[], ends: [] as number[] };
  let text = '';
  for (const { 0: cluster, index } of written.matchAll(CLUSTER)) {
    const isPlain = PLAIN.test(cluster);
    const visible = isPlain ? cluster : cluster.replace(INVISIBLE, '');
    text += isPlain ? cluster : (PLAIN_SPELLINGS[visible] ?? normalised(visible));
    while (origins.starts.length < text.length) {
      origins.starts.push(index);
      origins.ends.push(index + (cluster.startsWith(visible) ? visible : cluster).length);
    }
  }
  return { text, origins };
}

/**
 * The text in lower-case ASCII, unit for unit, with `q` for any other letter. Patterns written for this
 * compile many times faster than ones that know all of Unicode, which matters to a run on one sentence.
 */
export function outline(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text
    .replace(/(?![!-~])[\p{L}\p{M}\p{Nd}]/gu, (letter) => 'q'.repeat(letter.length))
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function capitalised(form: string): string {
  return form.charAt(0).toUpperCase() + form.slice(1);
}
