// Which moves deserve `!` or `!!`, and why. Most moves are ruled out by looking at the board, so few cost a search.

import { currentPosition, withMove } from '../../chess/history';
import { isCastling, type Move, moveFrom, moveTo } from '../../chess/move';
import { openingAt } from '../../chess/openings';
import type { Position } from '../../chess/position';
import { describeScore, type Score, scoreBefore, scoreFor, WINNING_LEAD, winPercent } from '../../chess/score';
import type { Square } from '../../chess/square';
import { gainOf, VALUES } from '../../chess/values';
import type { EngineLine } from '../../engine/engine';
import { ideaIn } from './causes/ideas';
import { discoveryIn, kingAttackIn, mateThreatIn } from './causes/pressure';
import { PRAISE_OPENINGS } from './comment';
import { extended, Inquiry, linesOf, plainLines } from './evidence';
import { causesOf, shownPart } from './explain';
import { gainsIn, settledGain } from './facts/gains';
import { mateByChecks, mateIn } from './facts/mates';
import { isPassedPawn, passed, promotionSquare, rankFor, roleAt, valueAt } from './geometry';
import { bestCapture, exchangeGainOf } from './material';
import { pointOf } from './point';
import { passedPawnsOf } from './position/pawns';
import type { Evidence, Praise, Probe } from './reason';
import { captureOf, firstRepeat, type Ply, type Sequence, sequenceOf } from './sequence';
import { arrowOf, type Pointer, pointersFor, shapesOf } from './shapes';
import { movesOf } from './step';
import { describeIdea } from './words/quiet';
import { describeAchievement, describeAllowed, written } from './words/sentences';

export interface Candidate extends Evidence {
  /** Whether the move is judged, and has no verdict. */
  readonly eligible: boolean;
}

/**
 * The searches for the next best move. A quick one rules out most of the many moves that might be the only one. It would
 * miss the tactics that call for a sacrifice.
 */
const RIVAL_NODES = { sacrifice: [40_000], 'only-move': [5000, 40_000] };
const ACCEPTANCE_NODES = 20_000;

/** These are winning percentages, from the mover's side. */
const MOST_LOST_BY_A_SOUND_MOVE = 2;
const LEAST_SOUND = 42;
const LEAST_MARGIN = { sacrifice: 6, 'only-move': 13 };
const WINNING = winPercent({ cp: WINNING_LEAD });
const BETTER = 58;
const WORSE = 36;

/** A move is hard to find only among at least this many others that look as good at a glance. */
const LEAST_PLAUSIBLE_MOVES = 3;

/** In plies. What a sacrifice wins later than this is not shown. */
const LONGEST_PROOF = 10;

/** In plies. The rest of a combination earns no second mark. */
const COMBINATION_PLIES = 6;

/** The praise for each of a line's consecutive moves. The probes are made one after another. */
export async function findPraise(moves: readonly Candidate[], probe: Probe): Promise<(Praise | undefined)[]> {
  const positions = moves.map(({ history }) => currentPosition(history));
  const theoryEnd = moves.findLastIndex(
    ({ move }, index) => positions[index] && openingAt(positions[index].play(move)),
  );
  const praises: (Praise | undefined)[] = [];
  for (const [index, candidate] of moves.entries()) {
    const previous = moves[index - 1]?.move;
    const isRecapture =
      previous !== undefined &&
      positions[index - 1]?.isCapture(previous) &&
      moveTo(previous) === moveTo(candidate.move);
    const recent = praises
      .slice(-COMBINATION_PLIES)
      .findLast((praise, ply, { length }) => praise && (length - ply) % 2 === 0);
    const isOpen = candidate.eligible && index > theoryEnd && !isRecapture;
    praises.push(isOpen ? await praiseOf(candidate, recent, probe) : undefined);
  }
  return praises;
}

/** `recent` is the same player's praise of a moment ago. Only a new sacrifice can follow it. */
async function praiseOf(evidence: Evidence, recent: Praise | undefined, probe: Probe): Promise<Praise | undefined> {
  const { history, move, before, after } = evidence;
  const position = currentPosition(history);
  const chances = (score: Score): number => winPercent(scoreFor(position.turn, score));
  const loss = move === before.moves[0] ? 0 : chances(before.score) - chances(after.score);
  const isSound = chances(after.score) >= LEAST_SOUND && loss <= MOST_LOST_BY_A_SOUND_MOVE;
  if (!isSound || position.inCheck || after.moves.length === 0) return undefined;
  const played = sequenceOf('misses', position, position.turn, lineOf(evidence));
  const capture = offerOf(position, move);
  // A piece that is still on offer earns no second mark.
  const offered = recent?.kind === 'sacrifice' ? recent.line[1] : undefined;
  const isLeftOver =
    offered !== undefined && moveTo(offered) === moveTo(capture ?? move) && moveTo(offered) !== moveTo(move);
  const offer = isLeftOver ? undefined : capture;
  if (offer === undefined && (recent || !isHard(evidence, played))) return undefined;

  const others = position.legalMoves().filter((other) => other !== move);
  const marginOf = (line: EngineLine): number => chances(after.score) - chances(line.score);
  const kind = offer === undefined ? 'only-move' : 'sacrifice';
  let rival: EngineLine | undefined;
  for (const nodes of RIVAL_NODES[kind]) {
    rival = others.length > 0 ? await probe({ history, nodes, searchMoves: others }) : undefined;
    if (!rival || rival.moves[0] === move || chances(rival.score) >= WINNING) return undefined;
    if (marginOf(rival) < LEAST_MARGIN[kind]) return undefined;
  }
  if (!rival) return undefined;
  const sacrifice = offer === undefined ? undefined : await praiseSacrifice(evidence, offer, rival, probe);
  if (sacrifice || recent || marginOf(rival) < LEAST_MARGIN['only-move']) return sacrifice;
  return isHard(evidence, played) ? praiseOnlyMove(evidence, rival, chances(after.score), probe) : undefined;
}

/** The move and the line after it, as if the engine had given them from the position before. */
function lineOf({ history, move, after: { score, moves } }: Evidence): EngineLine {
  return { score: scoreBefore(currentPosition(history).turn, score), moves: [move, ...moves] };
}

/** The capture by which the opponent can now win a piece or the exchange, for less than it is worth. */
function offerOf(position: Position, move: Move): Move | undefined {
  const after = position.play(move);
  const capture = bestCapture(after);
  if (!capture || !after.pieceAt(moveTo(capture.move)) || roleAt(after, moveTo(capture.move)) === 'pawn')
    return undefined;
  // A piece that is given for a pawn about to queen is the price of stopping it.
  const stops = (pawn: Square): boolean =>
    moveTo(move) === pawn ||
    (rankFor(after.turn, pawn) === 6 && after.attacksFrom(moveTo(move)).includes(promotionSquare(after.turn, pawn)));
  if (passedPawnsOf(position, after.turn).some((pawn) => rankFor(after.turn, pawn) >= 5 && stops(pawn)))
    return undefined;
  const price = capture.gain - gainOf(position, move);
  // Where the taker is worth as much and is taken back, only a pawn is given.
  const isTrade = valueAt(after, moveFrom(capture.move)) >= valueAt(after, moveTo(capture.move));
  if (moveTo(capture.move) === moveTo(move)) return price >= (isTrade ? 2 : 1) ? capture.move : undefined;
  // A piece that is left to be taken is hardly on offer while a short mate is threatened.
  const waiting = passed(after);
  // Nor is it where the move attacks as much in return.
  return price >= 2 && !isCounterAttack(after, capture.move) && !(waiting && mateByChecks(waiting, 2))
    ? capture.move
    : undefined;
}

/** Whether as much can be taken elsewhere, right after the capture. */
function isCounterAttack(position: Position, capture: Move): boolean {
  const taken = position.play(capture);
  const answer = bestCapture(taken, moveTo(capture));
  return answer !== undefined && gainOf(taken, answer.move) >= gainOf(position, capture);
}

/** What a move seems to win or lose, to a player who looks no further than one capture or a mate in one. */
function valueAtAGlance(position: Position, move: Move): number {
  const after = position.play(move);
  return mateByChecks(after, 1) ? -VALUES.king : gainOf(position, move) - (bestCapture(after)?.gain ?? 0);
}

/** Taking, trading, running from an attack, pushing a passed pawn, a simple fork and a short mate suggest themselves. */
function isHard({ history, move }: Evidence, played: Sequence): boolean {
  const position = currentPosition(history);
  const value = valueAtAGlance(position, move);
  const isOffer = gainOf(position, move) > 0 ? exchangeGainOf(position, move) < 0 : exchangeGainOf(position, move) < -1;
  if (mateIn(played)?.plies.length === 3 || firstRepeat(history, played.plies.slice(0, 6))) return false;
  if (!isOffer) {
    const winsAtOnce = gainsIn(played, 0).some(({ plies }) => plies.filter(({ captured }) => !captured).length <= 2);
    const isChased = position.attackersOf(moveFrom(move), position.play(move).turn).length > 0;
    const isRoutine = gainOf(position, move) > 0 || isCastling(move) || isPassedPawn(position, moveFrom(move));
    const threat = bestCapture(position.play(move));
    if (threat && threat.gain >= 2 && isCounterAttack(position.play(move), threat.move)) return false;
    if (winsAtOnce || isChased || isRoutine || position.play(move).inCheck) return false;
  }
  const plausible = position.legalMoves().filter((other) => other !== move && valueAtAGlance(position, other) >= value);
  return plausible.length >= LEAST_PLAUSIBLE_MOVES;
}

const standingOf = (score: Score): string => describeScore(score).replace(/^The/, 'the');

function praiseFrom(kind: Praise['kind'], text: string, line: readonly Move[], pointers: readonly Pointer[]): Praise {
  return { kind, text, line, shapes: shapesOf(pointers) };
}

/** A sacrifice is real where the material does not come straight back, and the next best move would have kept it. */
async function praiseSacrifice(
  evidence: Evidence,
  offer: Move,
  rival: EngineLine,
  probe: Probe,
): Promise<Praise | undefined> {
  const { move, after, write } = evidence;
  const position = currentPosition(evidence.history);
  const history = withMove(evidence.history, move);
  const taken =
    after.moves[0] === offer ? after : await probe({ history, nodes: ACCEPTANCE_NODES, searchMoves: [offer] });
  if (taken?.moves[0] !== offer || winPercent(scoreFor(position.turn, taken.score)) < LEAST_SOUND) return undefined;
  const accepted = await extended(
    sequenceOf('allows', position.play(move), position.turn, taken),
    new Inquiry(history, probe),
  );
  const [capture, answer] = accepted.plies as readonly [Ply, Ply?];
  const inHand = gainOf(position, move);
  const mate = mateIn(accepted);
  const isBack = ({ index, gain }: Ply): boolean =>
    index % 2 === 1 && Math.min(gain, accepted.plies[index + 1]?.gain ?? gain) + inHand >= 0;
  const otherwise = sequenceOf('misses', position, position.turn, rival);
  const lostAnyway = captureOf(otherwise.plies.slice(0, 4), capture.to === moveTo(move) ? moveFrom(move) : capture.to);
  const price = exchangeGainOf(capture.before, offer) - inHand;
  const wasDoomed = lostAnyway !== undefined && -settledGain(otherwise, lostAnyway.index) >= Math.max(2, price - 1);
  if ((!mate && accepted.plies.slice(0, 4).some(isBack)) || wasDoomed) return undefined;

  const isExchange = capture.captured === 'rook' && (answer?.to === capture.to || inHand === VALUES.knight);
  const gift = isExchange ? 'the exchange' : `${capture.captured === 'queen' ? 'the' : 'a'} ${capture.captured}`;
  const point = [pointOf(accepted), mateThreatIn(accepted), kingAttackIn(accepted), discoveryIn(accepted)].find(
    (each) => each && each.plies.length <= LONGEST_PROOF,
  );
  const plies = point?.plies ?? accepted.plies.slice(0, 4);
  const means = point?.means?.kind === 'hanging' ? undefined : point?.means;
  const outcome = point && describeAllowed({ ...point, means }, write);
  const proof = outcome
    ? `Taking it with ${written([capture], write)} ${outcome}.`
    : `After ${written(plies, write)}, ${standingOf(taken.score)}.`;
  const pointers = point ? pointersFor(point, 1) : plies.slice(1, 2).map(arrowOf);
  return praiseFrom(
    'sacrifice',
    `${PRAISE_OPENINGS.sacrifice} ${gift}. ${proof}`,
    [move, ...movesOf(plies)],
    [[capture.to], ...pointers],
  );
}

/** An only move is the best against the next best. One for which no point can be named gets no praise. */
async function praiseOnlyMove(
  evidence: Evidence,
  rival: EngineLine,
  chances: number,
  probe: Probe,
): Promise<Praise | undefined> {
  const { history, write } = evidence;
  const [move, ...moves] = rival.moves;
  if (move === undefined) return undefined;
  const [aim, limit] =
    chances >= WINNING ? ['wins', WINNING] : chances >= BETTER ? ['keeps the advantage', BETTER] : ['holds', WORSE];
  if (winPercent(scoreFor(currentPosition(history).turn, rival.score)) > limit - MOST_LOST_BY_A_SOUND_MOVE)
    return undefined;
  const inquiry = new Inquiry(history, probe);
  const lines = await plainLines(
    linesOf({ ...evidence, move, before: lineOf(evidence), after: { ...rival, moves } }),
    inquiry,
  );
  const { allowed, missed } = lines;
  const { main } = await causesOf(lines, inquiry);
  const praise = (point: string, plies: readonly Ply[], pointers: readonly Pointer[]): Praise =>
    praiseFrom('only-move', `${PRAISE_OPENINGS['only-move']} ${aim}. ${point}.`, movesOf(plies), pointers);
  if (main?.sequence.direction === 'misses') {
    const [taking, ...rest] = main.refutation?.plies.slice(main.refutation.offer + 1) ?? [];
    if (taking && main.outcome.kind === 'offer')
      return praise(
        `It offers the ${taking.captured}, which cannot be taken: ${written([taking, ...rest], write)}`,
        main.plies,
        pointersFor(main, 0),
      );
    const moves = main.outcome.kind === 'threat' ? '' : written(main.plies.slice(1), write);
    return praise(`It ${describeAchievement(main, write)}${moves && `: ${moves}`}`, main.plies, pointersFor(main, 0));
  }
  const own = missed.plies[0] as Ply;
  const idea = await ideaIn(missed, allowed, inquiry);
  const deeds = idea && idea.weight >= 2 && describeIdea(idea, write);
  // That the next best simply hangs something says nothing of this move.
  const other =
    main &&
    main.means?.kind !== 'hanging' &&
    `${written(main.plies.slice(0, 1), write)}, ${describeAllowed(main, write, main.origin)}`;
  const point = other ? `${deeds ? `It ${deeds}, while the` : 'The'} next best, ${other}` : deeds && `It ${deeds}`;
  return point ? praise(point, shownPart(history, missed, 1), [arrowOf(own)]) : undefined;
}
