export const PAGE_BYTES = 2 ** 16;

/** The exports of a module that the build has turned into base64. */
export function instantiate<Exports>(base64: string, imports: WebAssembly.Imports): Exports {
  const code = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new WebAssembly.Instance(new WebAssembly.Module(code), imports).exports as Exports;
}
