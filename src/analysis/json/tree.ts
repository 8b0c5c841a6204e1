// A game's moves as plain data, with their variations: what the library's `readGames` gives.

import { makeFen } from '../../chess/fen/fen';
import { makeUci } from '../../chess/move';
import { makeSan } from '../../chess/notation/san';
import { timeOf, withoutCommands } from '../../pgn/commands';
import type { Game, Line, MoveNode } from '../../pgn/game';

/** The main line or a variation. */
export interface ReadLine {
  /** The words before its first move. */
  readonly comment?: string;
  readonly moves: readonly ReadMove[];
}

/** What a move lacks is absent. */
export interface ReadMove {
  readonly san: string;
  readonly uci: string;
  /** The position before the move. */
  readonly fen: string;
  /** Its words, without commands such as `[%clk]`. */
  readonly comment?: string;
  /** By their numbers: `?` and `$2` are both 2. */
  readonly glyphs?: readonly number[];
  /** The seconds left after the move. */
  readonly clock?: number;
  /** The seconds that it took, where the text says so. */
  readonly elapsed?: number;
  /** Alternatives to this move, each from `fen`. */
  readonly variations?: readonly ReadLine[];
}

function commentOf({ comments }: Line | MoveNode): { comment?: string } {
  const comment = comments.length > 0 && withoutCommands(comments.map(({ text }) => text).join(' '));
  return comment ? { comment } : {};
}

export function treeResult(game: Game): ReadLine {
  const lineResult = (line: Line): ReadLine => ({ ...commentOf(line), moves: line.moves.map(moveResult) });
  const moveResult = (node: MoveNode): ReadMove => {
    const { before, move, glyphs, variations } = node;
    const [clock, elapsed] = [timeOf(node, 'clk'), timeOf(node, 'emt')];
    return {
      san: game.hasStandardSan ? game.text.slice(node.start, node.end) : makeSan(before, move),
      uci: makeUci(move, game.start?.isChess960),
      fen: makeFen(before),
      ...commentOf(node),
      ...(glyphs.length > 0 && { glyphs: glyphs.map(({ nag }) => nag) }),
      ...(clock !== undefined && { clock }),
      ...(elapsed !== undefined && { elapsed }),
      ...(variations.length > 0 && { variations: variations.map(lineResult) }),
    };
  };
  return lineResult(game.mainLine);
}
