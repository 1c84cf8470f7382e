/** RDF has no plain names, so a name that is no IRI is written under this prefix, and read back without it. */
export const NAME_PREFIX = 'urn:semlens:';

const ABSOLUTE_IRI = /^[a-z][a-z\d+.-]*:[^\p{Cc}\p{Cs} <>"{}|^`\\]*$/iu;
const ESCAPED = /[^\p{L}\p{N}_.~/-]/gu;

export function iriOf(name: string): string {
  if (ABSOLUTE_IRI.test(name) && !name.startsWith(NAME_PREFIX)) return name;
  return NAME_PREFIX + name.toWellFormed().replace(ESCAPED, encodeURIComponent);
}

export function nameOf(iri: string): string {
  if (!iri.startsWith(NAME_PREFIX)) return iri;
  try {
    return decodeURIComponent(iri.slice(NAME_PREFIX.length));
  } catch {
    return iri;
  }
}
