import type { Game, Variation } from './game';

/** The best that the player to move can force within `depth` plies, found by trying everything. */
export function minimax<Move>(game: Game<Move>, depth: number): Variation<Move> {
  return game.isMaximising() ? maximise(game, depth) : minimise(game, depth);
}

function maximise<Move>(game: Game<Move>, depth: number): Variation<Move> {
  if (depth === 0 || game.isOver()) return { value: game.evaluate(), line: [] };
  let best: Variation<Move> = { value: -Infinity, line: [] };
  for (const move of game.moves()) {
    game.make(move);
    const reply = minimise(game, depth - 1);
    game.retract();
    if (reply.value > best.value) best = { value: reply.value, line: [move, ...reply.line] };
  }
  return best;
}

function minimise<Move>(game: Game<Move>, depth: number): Variation<Move> {
  if (depth === 0 || game.isOver()) return { value: game.evaluate(), line: [] };
  let best: Variation<Move> = { value: Infinity, line: [] };
  for (const move of game.moves()) {
    game.make(move);
    const reply = maximise(game, depth - 1);
    game.retract();
    if (reply.value < best.value) best = { value: reply.value, line: [move, ...reply.line] };
  }
  return best;
}
