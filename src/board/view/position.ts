import type { GameReport } from '../../analysis/report';
import { makeFen } from '../../chess/fen/fen';
import { isCastling, landingSquare, type Move, makeUci, moveFrom, moveTo, promotionOf } from '../../chess/move';
import { openingOf } from '../../chess/openings';
import { describeOutcome, type Outcome, outcomeOf } from '../../chess/outcome';
import type { Position } from '../../chess/position';
import { makeSquare } from '../../chess/square';
import { paragraphsOf } from '../../pgn/edit/comments';
import { glyphMeaning } from '../../pgn/glyphs';
import { continuations, nextMove, previousMove } from '../../pgn/tree';
import type { Exercise } from '../exercise/exercise';
import { historyOf, isExploring, lastMoveOf, movesOf, type Place, positionOf, step } from '../place';
import type { LegalMove, Notes, PositionView, ScoreView, Shape } from '../protocol';
import { gameMove, judgedGlyph, reportOn, writtenGlyph } from './move-list';
import { diagramOf, labelOf, nameOf, scoreView } from './notation';
import { playerView } from './players';
import { judgementOf } from './review';
import { speakMove, speakPieces } from './speech';

const MAX_FORKS = 40;
/** In plies. An explored line shows the block that the board is in, and one on each side. */
const EXPLORED_BLOCK = 75;

/** The king castles onto its rook, or onto its own destination where no plain king move goes there. */
function legalMovesOf(position: Position): LegalMove[] {
  return position.legalMoves().flatMap((move: Move) => {
    const from = moveFrom(move);
    const landing = landingSquare(move);
    const targets =
      isCastling(move) && Math.abs(landing - from) > 1 ? new Set([moveTo(move), landing]) : [moveTo(move)];
    return [...targets].map((to) => ({
      from: makeSquare(from),
      to: makeSquare(to),
      uci: makeUci(move, true),
      promotion: promotionOf(move),
    }));
  });
}

function finalScore(outcome: Outcome): ScoreView {
  const words = describeOutcome(outcome);
  if (!outcome.winner) return { text: '½–½', words, white: 50 };
  return outcome.winner === 'white' ? { text: '1–0', words, white: 100 } : { text: '0–1', words, white: 0 };
}

function notesOf(place: Place, draft: string | undefined): Notes {
  const { game } = place;
  const last = lastMoveOf(place);
  const isInText = game !== undefined && !isExploring(place);
  const node = isInText ? place.node : undefined;
  return {
    move: last ? nameOf(last, game?.letters) : 'Before the first move',
    comment: isInText ? paragraphsOf(node ?? game.mainLine) : '',
    draft,
    isInText,
    nags: game && last && (node?.glyphs ?? []).map(({ nag }) => nag),
    inVariation: node?.line.parent !== undefined,
    hasContinuation: game !== undefined && node !== undefined && nextMove(game, node) !== undefined,
  };
}

function exploredOf({ start, game, explored }: Place): PositionView['explored'] {
  if (!explored) return undefined;
  const { anchor, moves, ply } = explored;
  // A block at a time, so that the list does not shift with every step.
  const skipped = Math.max(0, (Math.floor(ply / EXPLORED_BLOCK) - 1) * EXPLORED_BLOCK);
  let position = (anchor?.after ?? start).playAll(moves.slice(0, skipped));
  const labels = moves.slice(skipped, skipped + 3 * EXPLORED_BLOCK).map((move, index) => {
    const label = labelOf(position, move, index === 0, game?.letters);
    position = position.play(move);
    return label;
  });
  return { moves: labels, skipped, ply };
}

export function mainPlyOf({ node }: Place): number {
  let last = node;
  while (last?.line.parent) last = previousMove(last);
  return last ? last.index + 1 : 0;
}

interface Extras {
  readonly id: number;
  readonly report?: GameReport;
  readonly shapes: readonly Shape[];
  readonly draft?: string;
}

export function positionView(place: Place, { id, report, shapes, draft }: Extras): PositionView {
  const { start, game } = place;
  const position = positionOf(place);
  const fen = makeFen(position);
  const last = lastMoveOf(place);
  const node = isExploring(place) ? undefined : place.node;
  const history = historyOf(place);
  const outcome = outcomeOf(history.start, history.moves);
  const reviewed = node && reportOn(report, node);
  const judged = reviewed && judgedGlyph(reviewed);
  const written = node && writtenGlyph(node);
  const choices = game && !isExploring(place) ? continuations(game, node) : [];
  const spoken = [
    last ? speakMove(last.before, last.move) : 'The start',
    judged && glyphMeaning(judged.nag),
    written && written.nag !== judged?.nag && `The author's mark: ${glyphMeaning(written.nag)}`,
    outcome && describeOutcome(outcome),
  ];
  return {
    id,
    fen,
    turn: position.turn,
    diagram: diagramOf(position, last?.move),
    legalMoves: legalMovesOf(position),
    shapes,
    players: { white: playerView(place, position, 'white'), black: playerView(place, position, 'black') },
    judgement: game && reviewed && judgementOf(game, reviewed),
    writtenGlyph: written && { symbol: written.symbol, tone: written.tone },
    storedScore: outcome ? finalScore(outcome) : reviewed?.score && scoreView(reviewed.score),
    opening: openingOf(start, movesOf(place)),
    outcome: outcome && describeOutcome(outcome),
    spokenMove: `${spoken.filter(Boolean).join('. ')}.`,
    spokenPieces: speakPieces(position),
    canGoBack: last !== undefined,
    canGoForward: step(place, 'forward') !== place,
    moveId: place.node?.start,
    mainPly: mainPlyOf(place),
    forks:
      game && choices.length > 1
        ? choices.slice(0, MAX_FORKS).map((choice) => gameMove(game, choice, report, true))
        : [],
    notes: notesOf(place, draft),
    explored: exploredOf(place),
  };
}

/** An exercise's position, with nothing that could give the answer away. */
export function questionView(exercise: Exercise, id: number, drawn: readonly Shape[]): PositionView {
  const { notes, explored, legalMoves, ...view } = positionView(exercise.place, {
    id,
    shapes: [...exercise.shapes, ...drawn],
  });
  return {
    ...view,
    legalMoves: exercise.takesAnswer ? legalMoves : [],
    forks: [],
    canGoBack: false,
    canGoForward: false,
  };
}
