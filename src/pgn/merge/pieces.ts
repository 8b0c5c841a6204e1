// A game as a tree of positions in which every token keeps its spelling and the space before it. So any mixture of
// several versions can be written out, and an unmixed one gives back its text.

import type { Letters } from '../../chess/notation/letters';
import { makeMoveNumber, makeSan } from '../../chess/notation/san';
import type { Range } from '../../text/edit';
import { skipSpaces, skipSpacesBack } from '../../text/spacing';
import type { Comment, Game, Line, MoveNode } from '../game';

/** A `line` runs to the end of its row, as a `;` comment does. `other` is whatever the reader passes over. */
export type PieceKind = 'start' | 'tag' | 'move' | 'glyph' | 'comment' | 'line' | 'open' | 'close' | 'result' | 'other';

export interface Piece {
  readonly kind: PieceKind;
  readonly text: string;
  /** The space before it, which is right only after a piece of the kind that it `follows`. */
  readonly gap: string;
  readonly follows: PieceKind;
  /** A tag's name, or a glyph as `$2`. */
  readonly name?: string;
  /** How many of its move's variations come before it. */
  readonly slot?: number;
}

export interface WrittenMove extends Piece {
  /** The number with the space after it. `text` is the move alone. */
  readonly number: string;
  /** The number that it needs if something comes between it and the move before. */
  readonly spareNumber: string;
}

/** A move and all that follows from it. The root has no move. */
export interface Branch {
  /** The move, and how many of its siblings play it too. */
  readonly key: string;
  move?: WrittenMove;
  /** Before the first move of a variation. */
  introduction: Piece[];
  notes: Piece[];
  /** The first continues the line. */
  children: Branch[];
  open?: Piece;
  close?: Piece;
  /** The key of the sibling in whose variation it is written, as `b` is in `(a (b))`. */
  host?: string;
}

export interface GamePieces {
  readonly head: Piece[];
  /** Between the tags and the moves. */
  readonly gap: string;
  readonly root: Branch;
  /** The result, and what follows it. */
  readonly tail: Piece[];
}

export const newBranch = (key: string): Branch => ({ key, introduction: [], notes: [], children: [] });

type Token = Range & Pick<Piece, 'kind' | 'name' | 'slot'>;

const commentToken = ({ start, end, kind }: Comment): Token => ({
  start,
  end,
  kind: kind === 'line' ? kind : 'comment',
});

const byStart = (one: Range, other: Range): number => one.start - other.start;

class Cutter {
  private at = 0;
  private last: PieceKind = 'start';
  /** Where text that is no token goes. */
  private list: Piece[] = [];
  private slot = 0;

  constructor(
    private readonly game: Game,
    private readonly letters: Letters,
  ) {}

  cut(): GamePieces {
    const { text, tags, mainLine, result, outerComments } = this.game;
    const [head, root, tail] = [this.list, newBranch(''), [] as Piece[]];
    const start = Math.min(mainLine.start, result?.start ?? text.length);
    const named = tags.map(({ start, end, name }): Token => ({ start, end, name, kind: 'tag' }));
    const outer = outerComments.map(commentToken);
    for (const token of [...named, ...outer.filter(({ end }) => end <= start)].sort(byStart)) this.add(head, token);
    this.passTo(start);
    const gap = text.slice(this.at, skipSpaces(text, this.at));
    [this.at, this.last, this.list] = [this.at + gap.length, 'start', root.notes];
    this.line(mainLine, root, root.notes);
    if (result) this.add(tail, { start: result.start, end: result.end, kind: 'result', name: 'Result' });
    for (const token of outer) if (token.start >= this.at) this.add(tail, token);
    this.passTo(text.length);
    return { head, gap, root, tail };
  }

  private line({ moves, comments }: Line, from: Branch, introduction: Piece[]): Branch | undefined {
    const tokens = (node?: MoveNode): Token[] =>
      (node?.glyphs ?? []).map(({ start, end, nag }) => ({ start, end, kind: 'glyph', name: `$${nag}` }));
    const early = tokens(moves[0]).filter(({ start }) => start < (moves[0]?.start ?? 0));
    for (const token of [...comments.map(commentToken), ...early].sort(byStart)) this.add(introduction, token);
    let [parent, first]: [Branch, Branch?] = [from];
    for (const node of moves) {
      const twins = parent.children.filter(({ key }) => key.startsWith(`${node.move} `)).length;
      const branch = newBranch(`${node.move} ${twins}`);
      parent.children.push(branch);
      first ??= branch;
      branch.move = this.move(node);
      [this.list, this.slot] = [branch.notes, 0];
      const notes = [...tokens(node).filter(({ start }) => start >= node.end), ...node.comments.map(commentToken)];
      let slot = 0;
      for (const item of [...notes, ...node.variations].sort(byStart)) {
        if (!('moves' in item)) this.add(branch.notes, { ...item, slot });
        else if (item.moves.length === 0) this.add(branch.notes, { ...item, kind: 'other', slot });
        else {
          this.variation(item, parent, node.index === 0 && node.line.parent ? branch.key : undefined);
          [this.list, this.slot] = [branch.notes, ++slot];
        }
      }
      parent = branch;
    }
    return first;
  }

  private variation(line: Line, parent: Branch, host: string | undefined): void {
    const open = this.take({ start: line.start, end: line.start + 1, kind: 'open' });
    const introduction: Piece[] = [];
    [this.list, this.slot] = [introduction, 0];
    const first = this.line(line, parent, introduction) as Branch;
    const close = this.take({ start: line.end - 1, end: line.end, kind: 'close' });
    Object.assign(first, { open, close, introduction, host });
  }

  private move({ start, end, number, before, move }: MoveNode): WrittenMove {
    const { text, letters } = this.game;
    const from = number && number.start >= this.at ? number.start : start;
    const { kind, gap, follows } = this.take({ start: from, end, kind: 'move' });
    const runsOn = from === start && before.turn === 'black' && (follows === 'move' || follows === 'glyph');
    return {
      kind,
      gap,
      follows,
      text: letters === this.letters ? text.slice(start, end) : makeSan(before, move, this.letters),
      number: text.slice(from, start),
      spareNumber: runsOn ? `${makeMoveNumber(before)} ` : '',
    };
  }

  private add(list: Piece[], token: Token): void {
    const piece = this.take(token);
    list.push(piece);
    this.list = list;
  }

  private take({ start, end, kind, name, slot }: Token): Piece {
    this.passTo(start);
    const { text } = this.game;
    const piece = {
      kind,
      name,
      slot,
      text: text.slice(start, end),
      gap: text.slice(this.at, start),
      follows: this.last,
    };
    [this.at, this.last] = [end, kind];
    return piece;
  }

  private passTo(limit: number): void {
    const { text } = this.game;
    const start = skipSpaces(text, this.at);
    if (start >= limit) return;
    const end = skipSpacesBack(text, limit);
    const kind = /^%.*$(?![\r\n])/m.test(text.slice(start, end)) ? 'line' : 'other';
    this.list.push(this.take({ start, end, kind, slot: this.slot }));
  }
}

/** Its moves are respelt if they are not in `letters`. */
export const cutGame = (game: Game, letters = game.letters): GamePieces => new Cutter(game, letters).cut();
