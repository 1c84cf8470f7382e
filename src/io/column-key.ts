/** A column's name as it is compared: without letter case, spaces, dashes or underscores. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}
