import type { GameReport, MoveReport } from '../../analysis/report';
import { glyphOf } from '../../analysis/report';
import { makeScore } from '../../chess/score';
import { paragraphsOf } from '../../pgn/edit/comments';
import { isEngineNote } from '../../pgn/emphasis';
import type { Game, Line, MoveNode } from '../../pgn/game';
import { glyphSymbol } from '../../pgn/glyphs';
import { printedResult } from '../../pgn/result';
import { allLines, allMoves, knownDate, knownTag } from '../../pgn/tree';
import { type Steps, shared } from '../../text/steps';
import type { GameMove, GameView, GlyphView, MoveBlock, Tone } from '../protocol';
import { labelOf } from './notation';

/** The most moves that the webview is sent at once. Almost every annotated game fits. */
export const PAGE_SIZE = 600;
/** The page turns before the current move comes this near its edge. */
const PAGE_MARGIN = 40;
const MAX_COMMENT_LENGTH = 5000;
const MOVES_PER_STEP = 100;

const TONES: Readonly<Record<number, Tone>> = {
  1: 'good',
  2: 'mistake',
  3: 'brilliant',
  4: 'blunder',
  5: 'interesting',
  6: 'inaccuracy',
};

/** Many fonts lack the printed signs for these. */
const PLAIN_SYMBOLS: Readonly<Record<number, string>> = { 14: '+=', 15: '=+' };

export const reportOn = (report: GameReport | undefined, node: MoveNode) =>
  node.line.parent ? undefined : report?.moves[node.index];

/** The review's verdict or praise. */
export function judgedGlyph({ verdict, praise }: MoveReport): (GlyphView & { nag: number }) | undefined {
  const glyph = glyphOf({ verdict, praise });
  return glyph && { ...glyph, tone: TONES[glyph.nag] as Tone };
}

/** The author's `!` or `?`. */
export function writtenGlyph(node: MoveNode): (GlyphView & { nag: number }) | undefined {
  const nag = node.glyphs.find((glyph) => glyph.nag in TONES)?.nag;
  return nag === undefined ? undefined : { nag, symbol: glyphSymbol(nag), tone: TONES[nag] as Tone };
}

export function gameMove(game: Game, node: MoveNode, report: GameReport | undefined, opensRun: boolean): GameMove {
  const reviewed = reportOn(report, node);
  const judged = reviewed && judgedGlyph(reviewed);
  const written = node.glyphs
    .filter(({ nag }) => nag !== judged?.nag)
    .map(({ nag }, index) => (nag in TONES && index === 0 ? '' : ' ') + (PLAIN_SYMBOLS[nag] ?? glyphSymbol(nag)))
    .join('');
  return {
    ...labelOf(node.before, node.move, opensRun, game.letters),
    id: node.start,
    judged: judged && { symbol: judged.symbol, tone: judged.tone },
    written: (judged || reviewed?.score ? written.trim() : written) || undefined,
    score: reviewed?.score && makeScore(reviewed.score),
  };
}

function commentOn({ comments }: MoveNode | Line): string[] {
  const words = paragraphsOf({ comments: comments.filter((comment) => !isEngineNote(comment)) });
  if (!words) return [];
  return [words.length > MAX_COMMENT_LENGTH ? `${words.slice(0, MAX_COMMENT_LENGTH)}…` : words];
}

function headingOf(game: Game): string {
  const date = knownDate(game);
  const site = knownTag(game, 'Site');
  return [knownTag(game, 'Event'), site?.includes('://') ? undefined : site, date].filter(Boolean).join(' · ');
}

/** One game's moves in reading order, handed out a page at a time. */
export class MoveList {
  private readonly nodes: readonly MoveNode[];
  private readonly depths = new Map<Line, number>();
  private page?: { readonly first: number; readonly view: () => Steps<GameView> };

  constructor(
    private readonly game: Game,
    private readonly report: GameReport,
    private readonly index: number,
    readonly count: number,
  ) {
    this.nodes = allMoves(game);
    for (const line of allLines(game)) this.depths.set(line, line.parent ? this.depthOf(line.parent) + 1 : 0);
  }

  /** The same object for as long as the page serves, so that a step sends nothing. */
  viewAround(node: MoveNode | undefined): Steps<GameView> {
    const at = node ? this.nodes.indexOf(node) : 0;
    const lastStart = Math.max(0, this.nodes.length - PAGE_SIZE);
    const startFor = (before: number) => Math.max(0, Math.min(lastStart, at - before));
    if (!this.page || this.page.first > startFor(PAGE_MARGIN) || this.page.first < startFor(PAGE_SIZE - PAGE_MARGIN)) {
      const first = startFor(PAGE_SIZE / 2);
      this.page = { first, view: shared(this.viewFrom(first)) };
    }
    return this.page.view();
  }

  private depthOf({ line }: MoveNode): number {
    return this.depths.get(line) ?? 0;
  }

  private *viewFrom(first: number): Steps<GameView> {
    const { game, nodes, index, count } = this;
    const end = first + PAGE_SIZE;
    const [earlier, later] = [nodes[first - 1], nodes[end]];
    const introduction = earlier ? [] : commentOn(game.mainLine);
    const blocks: MoveBlock[] =
      introduction.length > 0 ? [{ kind: 'prose', depth: 0, opensVariation: false, parts: introduction }] : [];
    const page = nodes.slice(first, end);
    for (const [at, node] of page.entries()) {
      this.append(blocks, node, page[at - 1]?.line === node.line);
      if ((at + 1) % MOVES_PER_STEP === 0) yield;
    }
    return {
      heading: headingOf(game),
      index,
      count,
      blocks,
      earlier: earlier && { id: earlier.start, count: first },
      later: later && { id: later.start, count: nodes.length - end },
      result: later || !game.result || game.result.value === '*' ? undefined : printedResult(game.result.value),
      problem: game.problems.find(({ severity }) => severity === 'error')?.message,
    };
  }

  /** The main line goes into numbered pairs, and all else into paragraphs between them. */
  private append(blocks: MoveBlock[], node: MoveNode, continues: boolean): void {
    const last = continues ? blocks.at(-1) : undefined;
    const depth = this.depthOf(node);
    const comment = commentOn(node);
    if (depth === 0) {
      const move = gameMove(this.game, node, this.report, false);
      if (last?.kind === 'pair' && node.before.turn === 'black') last.black = move;
      else blocks.push({ kind: 'pair', number: node.before.fullmoves, [node.before.turn]: move });
      if (comment.length > 0) blocks.push({ kind: 'prose', depth, opensVariation: false, parts: comment });
    } else if (last?.kind === 'prose') {
      last.parts.push(gameMove(this.game, node, this.report, typeof last.parts.at(-1) === 'string'), ...comment);
    } else {
      const opensVariation = node.index === 0;
      const parts = [
        ...(opensVariation ? commentOn(node.line) : []),
        gameMove(this.game, node, this.report, true),
        ...comment,
      ];
      blocks.push({ kind: 'prose', depth, opensVariation, parts });
    }
  }
}
