import type { TrustsCase } from '../../chess/notation/read-move';
import { Lexer } from './lexer';

const LOWER_CASE_PIECE = /^(?:[i-nq-w][a-h1-8x]|bx?[bd-h])/;
const UPPER_CASE_PIECE = /^(?:[BI-NQ-WА-Я][a-h1-8x]|[A-Z][a-h][1-8])/;
/** As in `E4`. Word does that after the dot of a move number. */
const UPPER_CASE_PAWN = /(?:^|[\s.])[A-H][1-8](?![a-hx\d])/;

function hasMoveLike(text: string, pattern: RegExp): boolean {
  const lexer = new Lexer(text);
  while (lexer.next()) if (lexer.kind === 'move' && pattern.test(text.slice(lexer.start, lexer.end))) return true;
  return false;
}

/** Judges from a game's other moves whether the case of a move's first letter means anything. */
export function caseJudgeFor(text: string): TrustsCase {
  let trustsLower: boolean | undefined;
  let trustsUpper: boolean | undefined;
  return (letter) => {
    if (letter === letter.toLowerCase()) {
      trustsLower ??= hasMoveLike(text, UPPER_CASE_PIECE) || !hasMoveLike(text, LOWER_CASE_PIECE);
      return trustsLower;
    }
    trustsUpper ??= !UPPER_CASE_PAWN.test(text) || !hasMoveLike(text, UPPER_CASE_PAWN);
    return trustsUpper;
  };
}
