/** The bundler turns a TSV file into its text. */
declare module '*.tsv' {
  const text: string;
  export default text;
}
