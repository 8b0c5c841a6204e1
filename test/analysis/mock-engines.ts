import { type AnnotateOptions, annotationOf } from '../../src/analysis/annotate/annotate';
import { EFFORTS } from '../../src/analysis/assess/effort';
import { Reviewer } from '../../src/analysis/reviewer/reviewer';
import type { Move } from '../../src/chess/move';
import { readMove } from '../../src/chess/notation/read-move';
import type { Position } from '../../src/chess/position';
import type { Score } from '../../src/chess/score';
import type { Analysis, Engine, EngineLine, SearchRequest } from '../../src/engine/engine';
import { EnginePool, type LentEngine } from '../../src/engine/pool';
import { parseGame } from '../../src/pgn/read/parse';
import { applyEdits } from '../../src/text/edit';

export const poolOf = (engine: LentEngine): EnginePool => new EnginePool(1, () => engine as Engine);

/** One game, annotated at the default effort. */
export async function annotatedBy(engine: LentEngine, text: string, options: AnnotateOptions = {}): Promise<string> {
  const outcome = await new Reviewer(poolOf(engine), { limits: EFFORTS.normal }).review(text, {
    ...options,
    citedReasons: true,
  });
  return applyEdits(text, annotationOf(outcome, options).edits ?? []);
}

export function engineFrom(answer: (position: Position, request: SearchRequest) => EngineLine): LentEngine {
  return {
    search: async (request): Promise<Analysis> => {
      const line = answer(request.start.playAll(request.moves), request);
      return { algorithm: 'selective', depth: 1, nodes: 1, timeMs: 0, lines: [line] };
    },
  };
}

export function readMoves(start: Position, sans: string): Move[] {
  let position = start;
  return (sans.match(/\S+/g) ?? []).map((san) => {
    const read = readMove(position, san);
    if ('error' in read) throw new Error(read.error);
    position = position.play(read.move);
    return read.move;
  });
}

/**
 * Answers from a script, whose keys are movetext (with `tags`) that leads to a position. Any other position is level.
 * Past the end of a scripted line it has nothing to add.
 */
export function scriptedEngine(script: Record<string, [Score, string]>, tags = ''): LentEngine {
  const answers = new Map<string, EngineLine>();
  for (const [movetext, [score, line]] of Object.entries(script)) {
    const { start, mainLine } = parseGame(`${tags}\n${movetext} *`);
    const position = mainLine.moves.at(-1)?.after ?? (start as Position);
    answers.set(position.key, { score, moves: readMoves(position, line) });
  }
  return engineFrom((position) => answers.get(position.key) ?? { score: { cp: 0 }, moves: [] });
}

/** Plays no chess: its scores and legal lines are a hash of position and limit, with a swing at one ply in `calm`. */
export function erraticEngine(calm = 4): LentEngine {
  return engineFrom((start, { limits }) => {
    let state = 7;
    for (const char of start.key) state = Math.imul(state ^ char.charCodeAt(0), 0x01000193);
    const draw = (choices: number): number => {
      state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 1;
      return (state >>> 8) % choices;
    };
    const swing = draw(calm) === 0 ? draw(900) - 450 : 0;
    const moves: Move[] = [];
    for (let position = start, legal = start.legalMoves(); legal.length > 0 && moves.length < 7; ) {
      const move = legal[draw(legal.length)] as Move;
      moves.push(move);
      position = position.play(move);
      legal = position.legalMoves();
    }
    return { score: { cp: swing + ((limits.nodes ?? 0) % 17) }, moves };
  });
}
