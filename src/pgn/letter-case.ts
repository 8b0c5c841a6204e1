import type { TrustsCase } from '../chess/read-move';
import { tokens } from './lexer';

interface Habits {
  /** A piece in lower case, as in `nf3`, and never one in upper case. */
  readonly lowersPieces: boolean;
  /** A pawn move with a capital, as in `E4`: Word does that after a move number's dot. */
  readonly capitalisesPawns: boolean;
}

function habitsOf(text: string): Habits {
  let [lowerPiece, upperPiece, upperPawn] = [false, false, false];
  for (const { kind, start, end } of tokens(text)) {
    const move = kind === 'move' ? text.slice(start, end) : '';
    lowerPiece ||= /^(?:[nrqk][a-h1-8x]|bx?[bd-h])/.test(move);
    upperPiece ||= /^[NBRQK][a-h1-8x]/.test(move);
    upperPawn ||= /^[A-H][1-8](?![a-hx])/.test(move);
  }
  return { lowersPieces: lowerPiece && !upperPiece, capitalisesPawns: upperPawn };
}

/** Judges from a game's other moves whether the case of a move's first letter means anything. */
export function caseJudgeFor(text: string): TrustsCase {
  let habits: Habits | undefined;
  return (letter) => {
    habits ??= habitsOf(text);
    return letter === letter.toLowerCase() ? !habits.lowersPieces : !habits.capitalisesPawns;
  };
}
