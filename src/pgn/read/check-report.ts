import { makeFen } from '../../chess/fen/fen';
import type { Letters } from '../../chess/notation/letters';
import type { LineColumn } from '../../text/line-column';
import type { Game } from '../game';
import { Lexer } from '../lex/lexer';
import { allLines, finalPosition, tagValues } from '../tree';
import { type LocatedProblem, locateProblems } from './problems';

/** One game in the output of `check --json`. */
export interface CheckReport {
  /** Where the game's text starts. */
  readonly line: number;
  readonly tags: Readonly<Record<string, string>>;
  /** In the main line, as far as it was read. In an unsupported variant, as many as are written. */
  readonly plies: number;
  /** Where the main line ends. Null where the game has no start position that can be read. */
  readonly fen: string | null;
  /** Those that hold a move. */
  readonly variations: number;
  readonly unsupported?: string;
  /** The language of its piece letters, unless that is English. */
  readonly letters?: Letters;
  readonly problems: readonly LocatedProblem[];
}

function writtenPlies(text: string): number {
  const lexer = new Lexer(text);
  let plies = 0;
  while (lexer.next()) if (lexer.kind === 'move' && lexer.depth === 0) plies++;
  return plies;
}

export function reportCheck(game: Game, origin: LineColumn): CheckReport {
  const { unsupported } = game;
  const position = finalPosition(game);
  return {
    line: origin.line,
    tags: tagValues(game.tags),
    plies: unsupported ? writtenPlies(game.text) : game.mainLine.moves.length,
    fen: position ? makeFen(position, 'x-fen') : null,
    variations: allLines(game).filter((line) => line.parent && line.moves.length > 0).length,
    unsupported,
    letters: game.letters === 'english' ? undefined : game.letters,
    problems: locateProblems(game, origin),
  };
}
