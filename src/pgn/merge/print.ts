import type { Branch, GamePieces, Piece, PieceKind } from './pieces';

const OPEN: Piece = { kind: 'open', text: '(', gap: ' ', follows: 'move' };
const CLOSE: Piece = { kind: 'close', text: ')', gap: '', follows: 'move' };

class Printer {
  text = '';
  last: PieceKind = 'start';

  constructor(private readonly lineBreak: string) {}

  put(piece: Piece): void {
    // `!` straight after `?` would read as another glyph, and apart from its move few programs read it.
    const isParted = piece.kind === 'glyph' && piece.follows === 'move' && this.last !== 'move';
    this.text += this.gapBefore(piece) + (isParted && /^[!?]/.test(piece.text) ? piece.name : piece.text);
    this.last = piece.kind;
  }

  private gapBefore({ kind, gap, follows, text }: Piece): string {
    const { last, lineBreak } = this;
    if (follows === last) return gap;
    if (last === 'start') return '';
    if (last === 'line' || last === 'tag' || kind === 'tag' || text.startsWith('%'))
      return /[\r\n]/.test(gap) ? gap : lineBreak;
    if (last === 'open') return '';
    return kind === 'close' || (kind === 'glyph' && last === 'move') ? gap : gap || ' ';
  }

  /** `branch` and the line that goes on from it. */
  line(first: Branch | undefined, siblings: readonly Branch[]): void {
    let rivals = siblings;
    for (let branch = first; branch?.move; branch = branch.children[0]) {
      const { move, introduction, notes } = branch;
      for (const piece of introduction) this.put(piece);
      const number = move.number || (/move|glyph/.test(this.last) ? '' : move.spareNumber);
      this.put({ ...move, text: number + move.text });
      let done = 0;
      for (const [slot, [variation, ...guests]] of variationsOf(rivals, branch.key).entries()) {
        for (; done < notes.length && (notes[done]?.slot ?? 0) <= slot; done++) this.put(notes[done] as Piece);
        this.put(variation.open ?? OPEN);
        this.line(variation, guests);
        this.put(variation.close ?? CLOSE);
      }
      for (const piece of notes.slice(done)) this.put(piece);
      rivals = branch.children.slice(1);
    }
  }
}

/** The alternatives to a move, each with those that are written inside it. */
function variationsOf(rivals: readonly Branch[], key: string): [Branch, ...Branch[]][] {
  const groups: [Branch, ...Branch[]][] = [];
  for (const rival of rivals) {
    const last = groups.at(-1);
    if (rival.host !== key && last?.some((other) => other.key === rival.host)) last.push(rival);
    else groups.push([rival]);
  }
  return groups;
}

export function printGame({ head, gap, root, tail }: GamePieces, lineBreak: string): string {
  const [tags, moves] = [new Printer(lineBreak), new Printer(lineBreak)];
  for (const piece of head) tags.put(piece);
  for (const piece of root.notes) moves.put(piece);
  moves.line(root.children[0], root.children.slice(1));
  for (const piece of tail) moves.put(piece);
  return tags.text + (tags.text && moves.text && (gap || (tags.last === 'line' ? lineBreak : ''))) + moves.text;
}
