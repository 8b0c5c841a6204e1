import type { Edit } from '../../text/edit';
import type { Space } from './mark';

/** Text to add to a game: as it stands, or as marked comments and lines that bring their own white space. */
export type Insertion =
  | { readonly at: number; readonly text: string }
  | {
      readonly at: number;
      /** Each is told which white space is its own, for its mark to record. */
      readonly pieces: readonly ((space: Space) => string)[];
      /** Whether what follows reads best on a new row. */
      readonly endsRow: boolean;
    };

const WIDTH = 80;
/** A move with its number and its evaluation fills half a row. */
const LAST_START = WIDTH / 2;

/** Not after a move number or in a command, nor before one: a row that starts with a bracket looks like a tag. */
const BREAKABLE_SPACE = /(?<![ (]\d+\.+|\[%\w+) (?!\[)/;

/** White's first move number would start a new game, and a number that ends its row would stand alone. */
const BAD_ROW_START = /^1\.(?!\.)|^\d+\.+ ?[\r\n]/;

/**
 * Turns insertions into edits, breaking rows so that a game reads a move to a row. It only adds line ends, in the
 * game's own style, so the author's stay where they are.
 */
export function layOut(text: string, insertions: readonly Insertion[], usualLineEnd?: string): Edit[] {
  const rows = new Rows(text, /\r\n|\n|\r/.exec(text)?.[0] ?? usualLineEnd);
  return insertions
    .toSorted((one, other) => one.at - other.at)
    .map((insertion) => {
      if ('text' in insertion) {
        rows.skipTo(insertion.at);
        return rows.add(insertion.text).take();
      }
      const { space, at } = spaceAt(text, insertion.at);
      rows.skipTo(at);
      for (const [index, piece] of insertion.pieces.entries()) {
        const [head = '', ...words] = piece(space).split(BREAKABLE_SPACE);
        if (index > 0) rows.endRow();
        if (index > 0 || space === 'after') rows.add(head);
        else rows.addWord(head);
        for (const word of words) rows.addWord(word);
      }
      if (space !== 'before') rows.separate(insertion.endsRow);
      return rows.take();
    });
}

/** Where the author's next token is on the same row, going behind the author's space leaves us free to end the row. */
function spaceAt(text: string, offset: number): { space: Space; at: number } {
  let at = offset;
  while (text[at] === ' ' || text[at] === '\t') at++;
  const next = text.charAt(at);
  const mayStartRow = /[\w{(*]/.test(next) && !BAD_ROW_START.test(text.slice(at, at + 10));
  if (at > offset && mayStartRow) return { space: 'after', at };
  return { space: at === offset && /\w/.test(next) ? 'both' : 'before', at: offset };
}

/** Follows the column through a text as pieces are added to it. */
class Rows {
  private offset = 0;
  private column = 0;
  private indent = '';
  private added = '';

  constructor(
    private readonly text: string,
    private readonly lineEnd: string | undefined,
  ) {}

  skipTo(offset: number): void {
    const skipped = this.text.slice(this.offset, offset);
    const rowStart = Math.max(skipped.lastIndexOf('\n'), skipped.lastIndexOf('\r')) + 1;
    if (rowStart > 0 || this.offset === 0) {
      // New rows keep the indent, which holds a Markdown fence inside its list item.
      this.indent = /^[ \t]{0,32}/.exec(skipped.slice(rowStart))?.[0] ?? '';
      this.column = -this.indent.length;
    }
    this.column += skipped.length - rowStart;
    this.offset = offset;
  }

  add(text: string): this {
    this.added += text;
    this.column += text.length;
    return this;
  }

  addWord(word: string): void {
    if (this.column + 1 + word.length > WIDTH) this.endRow();
    else this.add(' ');
    this.add(word);
  }

  separate(endsRow: boolean): void {
    if (endsRow || this.column > LAST_START) this.endRow();
    else this.add(' ');
  }

  /** Where the file's kind of line end is unknown, the text stays on one row. */
  endRow(): void {
    this.added += this.lineEnd ? this.lineEnd + this.indent : ' ';
    this.column = 0;
  }

  take(): Edit {
    const edit = { start: this.offset, end: this.offset, text: this.added };
    this.added = '';
    return edit;
  }
}
