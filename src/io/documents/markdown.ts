/**
 * The prose of Markdown. Code, link targets and markup turn into spaces, so an offset into the result is an
 * offset into the file. Every pattern here is bounded or anchored, to take linear time on any input.
 */

const blank = (text: string): string =>
  text.includes('\n') ? text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length)) : ' '.repeat(text.length);

const blankLine = (line: string): string => `${blank(line)}\n`;

/** Sets apart headings, list items and cells, whose words would otherwise run into one sentence. */
const NEW_PARAGRAPH = '\u2029';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n(?=[\w"'#-][^\n]*[:=])[\s\S]*?\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|$)/;
const QUOTE_MARKS = /^(?: {0,3}> ?){0,100}/;
const LIST_MARK = /^[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\][ \t])?/;
const HEADING_MARK = /^ {0,3}#{1,6}(?=\s|$)/;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,}|\$\$(?=\s*$))/;
/** A rule, a heading's underline, the line under a table's header, or a link's definition. */
const NO_PROSE = /^[\s|:=*_-]*$|^ {0,3}\[(?!\^)[^\]]+\]:\s*\S+(?:\s+["'(].*)?\s*$/;

const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<!`)(?<ticks>`{1,20})(?!`)(?:[^\n]|\n(?![ \t\r]*\n)){1,1000}?(?<!`)\k<ticks>(?!`)/,
    /!\[[^[\]\n]{0,500}\](?=[([])/,
    // A link's target or label, and a footnote's mark.
    /(?<=\])\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)|(?<=\])\[[^[\]\n]{0,200}\]|\[\^[^[\]\s]{1,100}\]:?/,
    /<\/?[A-Za-z](?:[^<>\n]|\n(?![ \t\r]*\n)){0,2000}>/,
    /\bhttps?:\/\/[^\s<>)\]]*[^\s<>)\].,;:!?]|&#?\w{1,10};/,
    /[[\]|`]|\*+|~~|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])|(?<=\s)#+(?=[ \t]*\r?$)/u,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gmu',
);

/** Comments, and the HTML elements that hold code. One that is never closed runs to the end, as in a browser. */
const HIDDEN_HTML =
  /^ {0,3}<!--[\s\S]*?(?:-->|$(?![\s\S]))|^ {0,3}<(script|style|pre)\b[\s\S]*?(?:<\/\1>|$(?![\s\S]))|<!--[^\n<]*?-->|<code>[^\n<]*<\/code>/gim;

/** Blanks what a line's start or surroundings make markup or code. Each line gets its ending back. */
function blankBlocks(lines: readonly string[]): string[] {
  let fence: string | undefined;
  let inList = false;
  let inParagraph = false;
  return lines.map((line) => {
    const content = line.slice(QUOTE_MARKS.exec(line)?.[0].length);
    if (fence !== undefined) {
      const closing = content.trim();
      if (closing.startsWith(fence) && closing === fence[0].repeat(closing.length)) fence = undefined;
      return blankLine(line);
    }
    const continues = inParagraph;
    inParagraph = false;
    if (NO_PROSE.test(content)) return blankLine(line);
    if (!continues && !inList && /^(?: {4}|\t)/.test(content)) return blankLine(line);
    const item = LIST_MARK.exec(content)?.[0] ?? '';
    inList = item !== '' || (inList && (continues || /^\s/.test(content)));
    const rest = content.slice(item.length);
    fence = FENCE.exec(rest)?.[1];
    if (fence !== undefined) return blankLine(line);
    const heading = HEADING_MARK.exec(rest)?.[0] ?? '';
    inParagraph = heading === '';
    const text = rest.slice(heading.length).replace(/^\|.*/, (row) => row.replaceAll('|', NEW_PARAGRAPH));
    return (
      (item || heading ? NEW_PARAGRAPH + text : text).padStart(line.length) + (heading ? NEW_PARAGRAPH : '\n')
    );
  });
}

export function markdownProse(markdown: string): string {
  const lines = markdown
    .replace(/\r(?!\n)/g, '\n')
    .replace(FRONT_MATTER, blank)
    .split('\n');
  return blankBlocks(lines)
    .join('')
    .slice(0, -1)
    .replace(HIDDEN_HTML, blank)
    .replace(INLINE, (markup, escaped?: string) => (escaped ? ` ${escaped}` : blank(markup)));
}
