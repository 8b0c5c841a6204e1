// A review from what a game's text already says, with no search.

import type { Move } from '../chess/move';
import { readMove } from '../chess/notation/read-move';
import { wordsOf } from '../pgn/edit/comments';
import type { Game, MoveNode } from '../pgn/game';
import { storedScores } from '../pgn/stored-scores';
import { isCheckmate } from './explain/geometry';
import { restorePraise, restoreReason } from './explain/restore';
import { type Phase, phaseOf } from './phase';
import { type GameReview, keyOf, type MoveReview } from './review';
import { isUsualStart, judgeMove, START_SCORE, VERDICTS } from './verdict';

/** As Plyline and Lichess word a verdict: "Blunder. ... Rc8 was best." */
const VERDICT_WORD = /\b(Inaccuracy|Mistake|Blunder)\. .*was best\./;
const BEST_MOVE = /(\S+) was best\./;

/** Judges the main line by its scores. Reasons, better lines and praise come from the words of an earlier annotation. */
export function readReview(game: Game): GameReview {
  const stored = storedScores(game);
  const nodes = game.mainLine.moves;
  const start = game.start && isUsualStart(game.start) ? START_SCORE : stored.start;
  const scores = nodes.map((node) => (isCheckmate(node.after) ? undefined : stored.byMove.get(node)));
  const isEngineMatch = scores.some((each) => each?.engine);
  let phase: Phase | undefined;
  const moves = nodes.map((node, ply): MoveReview => {
    const [before, score] = [ply === 0 ? start : scores[ply - 1]?.score, scores[ply]?.score];
    // Two engines can differ for a whole game. So the opponent's alone is the judge, by its scores before and after.
    const rivalScore = scores[ply + 1]?.engine && scores[ply + 1]?.score;
    const after = rivalScore ?? score;
    const words = wordsOf(node);
    const worded = VERDICT_WORD.exec(words)?.[1]?.toLowerCase();
    const verdict = before && after ? judgeMove(node, before, after) : VERDICTS.find((each) => each === worded);
    phase = phaseOf(node.before, phase);
    const move = { key: keyOf(node), color: node.before.turn, phase, before, score, rivalScore };
    if (!verdict) return { ...move, praise: restorePraise(node) };
    const better = betterLineIn(game, node, words);
    return { ...move, verdict, better, reason: restoreReason(game, node, better) };
  });
  return { source: 'text', isEngineMatch, start, moves, variations: [] };
}

/** An author's variation may well show a worse move, so only the one that the comment calls best counts. */
function betterLineIn({ letters }: Game, node: MoveNode, words: string): Move[] | undefined {
  const name = BEST_MOVE.exec(words)?.[1];
  const best = name === undefined ? undefined : readMove(node.before, name, { letters });
  if (!best || 'error' in best || best.move === node.move) return undefined;
  const variation = node.variations.findLast(({ moves }) => moves[0]?.move === best.move);
  return variation?.moves.map(({ move }) => move) ?? [best.move];
}
