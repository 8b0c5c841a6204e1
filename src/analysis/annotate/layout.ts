import type { Edit } from '../../text/edit';
import { lineBreakOf } from '../../text/spacing';

/** Text to add to a game. A `\n` in it starts a new row. */
export interface Insertion {
  readonly at: number;
  readonly text: string;
  /** Whether a row that grows too long may be broken at the text's spaces. */
  readonly wraps?: boolean;
}

/** The single space between two moves, after which a new row is to start, always or if the row is half full. */
export interface RowBreak {
  readonly at: number;
  readonly isOptional: boolean;
}

const WIDTH = 80;
/** A move with its number, its evaluation and its clock fills half a row. */
const HALF_FULL = 46;

/** Not after a move number or in a command, nor where the new row would look like a tag, an escape or a first move. */
const BREAKABLE_SPACE = /(?<!^|[ (]\d+\.+|\[%\w+) (?![[%]|1\.|$)/;

/**
 * Turns insertions into edits, breaking rows so that a game reads a move to a row. It only adds line ends, in the
 * game's own style, so the author's stay where they are.
 */
export function layOut(text: string, items: readonly (Insertion | RowBreak)[], usualLineEnd = '\n'): Edit[] {
  const rows = new Rows(text, lineBreakOf(text) ?? usualLineEnd);
  for (const item of items.toSorted((one, other) => one.at - other.at)) {
    rows.skipTo(item.at);
    if ('text' in item) rows.write(item);
    else if (!item.isOptional || rows.column > HALF_FULL) rows.breakAfterSpace();
  }
  return rows.edits;
}

/** Follows the column through a text as it is added to. */
class Rows {
  readonly edits: Edit[] = [];
  column = 0;
  private offset = 0;
  private indent = '';

  constructor(
    private readonly text: string,
    private readonly lineEnd: string,
  ) {}

  skipTo(offset: number): void {
    const skipped = this.text.slice(this.offset, offset);
    const rowStart = Math.max(skipped.lastIndexOf('\n'), skipped.lastIndexOf('\r')) + 1;
    if (rowStart > 0 || (this.offset === 0 && offset > 0)) {
      // New rows keep the indent, which holds a Markdown fence inside its list item.
      this.indent = /^[ \t]{0,32}/.exec(skipped.slice(rowStart))?.[0] ?? '';
      this.column = -this.indent.length;
    }
    this.column += skipped.length - rowStart;
    this.offset = offset;
  }

  write({ text, wraps }: Insertion): void {
    for (const [index, row] of text.split('\n').entries()) {
      if (index > 0) this.endRow(row !== '' || index === text.split('\n').length - 1);
      const [head = '', ...words] = wraps ? row.split(BREAKABLE_SPACE) : [row];
      this.add(head);
      for (const word of words) {
        if (this.column + 1 + word.length > WIDTH) this.endRow();
        else this.add(' ');
        this.add(word);
      }
    }
  }

  /** A new comment moves behind the author's space, which then does not trail on the row. */
  breakAfterSpace(): void {
    const last = this.edits.at(-1);
    const [, glyph, comment] = (last?.start === this.offset && /^([!?]*) (\{.*)/s.exec(last.text)) || [];
    if (comment) this.edits.pop();
    if (glyph) this.add(glyph);
    this.offset++;
    if (comment) this.add(comment);
    this.endRow();
  }

  private endRow(indents = true): void {
    this.add(this.lineEnd + (indents ? this.indent : ''));
    this.column = 0;
  }

  private add(text: string): void {
    const { offset, edits } = this;
    const earlier = edits.at(-1)?.start === offset ? edits.pop()?.text : '';
    edits.push({ start: offset, end: offset, text: earlier + text });
    this.column += text.length;
  }
}
