import { type Move, parseUci } from '../../chess/move';
import type { Position } from '../../chess/position';
import { scoreFor } from '../../chess/score';
import { type Analysis, bestFirst, type EngineLine } from '../engine';
import type { Info } from './info';

/** Gathers the `info` lines of one search into finished depths, with legal moves and scores from White's side. */
export class LineCollector {
  depth = 1;
  nodes = 0;
  /** The last full set of exact lines. */
  latest: Analysis | undefined;

  private readonly slots: ({ readonly depth: number; readonly line: EngineLine } | undefined)[] = [];
  private readonly startedAt = performance.now();
  /** The engine's last word on each first move, be it only a bound. */
  private readonly lastLines = new Map<Move | undefined, EngineLine>();
  private reportedDepth = 0;
  /** Engines that announce a depth print its lines while they still change. The others print them at its end. */
  private announcesDepths = false;

  constructor(
    private readonly position: Position,
    private readonly lineCount: number,
    private readonly onDepth: (analysis: Analysis) => void,
  ) {}

  get timeMs(): number {
    return Math.round(performance.now() - this.startedAt);
  }

  /** The first move of `info.pv` must be legal. */
  add(info: Info): void {
    if (info.depth !== undefined && info.depth > this.depth) {
      this.report();
      this.depth = info.depth;
    }
    if (info.depth === 1 && Object.keys(info).length === 1) this.announcesDepths = true;
    this.nodes = Math.max(this.nodes, info.nodes ?? 0);

    const slot = (info.multipv ?? 1) - 1;
    if (!info.score || !info.pv?.length || slot < 0 || slot >= this.lineCount) return;
    const line = { score: scoreFor(this.position.turn, info.score), moves: legalPrefix(this.position, info.pv) };
    this.lastLines.set(line.moves[0], line);
    if (info.isBound) return;
    const depth = info.depth ?? this.depth;
    this.slots[slot] = { depth, line };
    const lines = this.linesAt(depth);
    if (lines.length < this.lineCount) return;
    // Leela's depth is an average, which can fall as its search goes on.
    this.latest = this.analysis(Math.max(depth, this.latest?.depth ?? 0), lines);
    if (!this.announcesDepths) this.report();
  }

  /** The result once the engine has moved, or nothing if it never gave a score. Its move always comes first. */
  finish(bestMove: Move): Analysis | undefined {
    // An engine may give fewer lines than asked, and a tiny limit may leave only a bound.
    const depth = this.latest?.depth ?? this.slots[0]?.depth ?? 1;
    const lines = this.latest?.lines ?? (this.slots[0] ? this.linesAt(depth) : [...this.lastLines.values()].reverse());
    const [leading] = lines;
    if (!leading) return undefined;
    const isChosen = ({ moves }: EngineLine): boolean => moves[0] === bestMove;
    const chosen = isChosen(leading) ? leading : (this.lastLines.get(bestMove) ?? { ...leading, moves: [bestMove] });
    this.latest = this.analysis(depth, [chosen, ...lines.filter((line) => !isChosen(line))].slice(0, this.lineCount));
    this.report();
    return this.latest;
  }

  /** While an engine reorders its lines, one move can stand in two slots. */
  private linesAt(depth: number): EngineLine[] {
    const byFirstMove = new Map<Move | undefined, EngineLine>();
    for (const slot of this.slots) {
      if (slot?.depth === depth && !byFirstMove.has(slot.line.moves[0])) byFirstMove.set(slot.line.moves[0], slot.line);
    }
    return bestFirst([...byFirstMove.values()], this.position.turn);
  }

  private analysis(depth: number, lines: EngineLine[]): Analysis {
    return { algorithm: 'selective', depth, nodes: this.nodes, timeMs: this.timeMs, lines };
  }

  private report(): void {
    if (!this.latest || this.latest.depth <= this.reportedDepth) return;
    this.reportedDepth = this.latest.depth;
    this.onDepth(this.latest);
  }
}

/** Lines read back from a hash table may end in nonsense. */
function legalPrefix(start: Position, words: readonly string[]): Move[] {
  const moves: Move[] = [];
  let position = start;
  for (const word of words) {
    const move = parseUci(position.legalMoves(), word);
    if (move === undefined) break;
    moves.push(move);
    position = position.play(move);
  }
  return moves;
}
