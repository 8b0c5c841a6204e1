// A puzzle of a file, as a problem to ask.
import { isVerdictGlyph } from '../../analysis/verdict';
import { sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { PUZZLE_TAG } from '../../collection/header';
import type { Card } from '../../collection/practice/deck';
import { isAnswer } from '../../collection/repertoire/repertoire';
import { wordsOf } from '../../pgn/edit/comments';
import type { Game, MoveNode } from '../../pgn/game';
import { continuations, followMoves, knownTag, previousMove } from '../../pgn/tree';
import type { Problem } from './attempt';

function solutionFrom(game: Game, first: MoveNode): MoveNode[] {
  const nodes = [first];
  for (let answer: MoveNode | undefined = first; answer; ) {
    const reply: MoveNode | undefined = answer.line.moves[answer.index + 1];
    answer = reply && continuations(game, reply).find(isAnswer);
    if (reply && answer) nodes.push(reply, answer);
  }
  return nodes;
}

/** In Plyline's puzzles a variation is the game's move, with its verdict, or a good move. An author's may be a try. */
export function problemOf({ game, answers: [first] }: Card): Problem {
  const node = previousMove(first);
  const isOwn = knownTag(game, PUZZLE_TAG) !== undefined;
  const played = isOwn
    ? continuations(game, node).find((each) => each !== first && each.glyphs.some(isVerdictGlyph))
    : undefined;
  const title = `${sideName(first.before.turn)} to move`;
  return {
    place: { start: game.start as Position, game, node },
    question: { title, detail: played ? 'Find a better move than the red arrow.' : 'Find the best move.' },
    solution: solutionFrom(game, first).map(({ move }) => move),
    played: played && { move: played.move },
    lookUp(moves) {
      const { node: found, count } = followMoves(game, moves, node);
      if (!found || count < moves.length) return undefined;
      return { isGood: isAnswer(found) ? isOwn || undefined : false, words: wordsOf(found) };
    },
  };
}
