// The scores that other programs leave in a game's comments, brought to one form.

import type { Color } from '../chess/piece';
import { clampedCentipawns, type Score, scoreFor } from '../chess/score';
import { plainText } from '../text/characters';
import type { Range } from '../text/edit';
import { excerpt } from '../text/words';
import { type Command, chessBaseScore, commandsOf, parseEval, withoutCommands } from './commands';
import type { Comment, Game, Line, MoveNode, Problem } from './game';
import { allMoves } from './tree';

export interface StoredScore {
  /** Of the position after the move, from White's side. */
  readonly score: Score;
  /** In an engine match, the player whose opinion this is: the one who made the move. */
  readonly engine?: Color;
}

export interface StoredScores {
  /** Of the position before the first move. */
  readonly start?: Score;
  /** Variations included. */
  readonly byMove: ReadonlyMap<MoveNode, StoredScore>;
  /** An `unreadable-score` warning for each thing that is meant as a score and is none, in the order of the text. */
  readonly problems: readonly Problem[];
}

/** A score whose side is still to be settled: some programs give it from White's, and some from the mover's. */
interface Unsigned extends StoredScore {
  readonly node: MoveNode;
}

type Complain = (range: Range, advice: string) => void;

/** cutechess, fastchess, WinBoard and Arena: `+0.31/18 2.1s`, perhaps after the line that the engine expects. */
const MATCH_COMMENT = /^(?:\([^)]*\) ?)?([+-][\dM#]\S*?|\d+[.,]\d+|[M#]-?\d+)(?:\/\d{1,3}(?=[ ,;]|$)|(?= [\d.]+s\b))/;
/** TCEC and CCC: `d=30, sd=50, mt=61000, wv=0.31,`. */
const WHITE_VIEW = /(?:^|[ ,])wv=(\S*?)(?:,(?!\d)| |$)/;
const COMMA_PAIR = /^[+-]?\d+,\d+$/;
const EVAL_ADVICE = 'Write pawns, such as -0.31, or a mate, such as #3.';

/** Rules out most comments at little cost. */
const SIGN_OF_A_MATCH = /wv=|\d(?:\/\d|s\b)/;

/** Whether a comment's text holds a score in any form. It costs far less than reading the game. */
export const holdsScore = (text: string): boolean =>
  /\[\s?%ev(?:al|p)\b|wv=/.test(text) || (SIGN_OF_A_MATCH.test(text) && MATCH_COMMENT.test(withoutCommands(text)));

/** Minus the logarithm of the chance of a step, for a figure that mostly moves by about `usual` from move to move. */
const surprise = (step: number, usual: number, tail: number): number =>
  Math.log(usual) + tail * Math.log(1 + Math.abs(step) / usual);

/**
 * `9,50` is 9.5 pawns, or 9 centipawns at depth 50. No program writes `+9` or `-0` centipawns, or depth `05`. Failing
 * such a sign, the right reading is the one in which the scores and depths jump about less.
 */
function hasDecimalCommas(values: readonly string[]): boolean {
  const pairs = values.filter((value) => COMMA_PAIR.test(value));
  if (pairs.length === 0) return false;
  if (pairs.some((value) => /^\+|^-0,|,0\d/.test(value))) return true;
  const jumpiness = (decimalComma: boolean): number => {
    let [sum, lastCp, lastDepth] = [0, 0, 20];
    for (const value of values.filter((each) => !isBookMove(each))) {
      const { score, depth = lastDepth } = parseEval(value, { decimalComma }) ?? {};
      if (!score || 'mate' in score) continue;
      sum += surprise(Math.abs(score.cp) - Math.abs(lastCp), 15, 2);
      if (!decimalComma && COMMA_PAIR.test(value)) sum += surprise(depth - lastDepth, 2, 3);
      [lastCp, lastDepth] = [score.cp, depth];
    }
    return sum;
  };
  return jumpiness(true) < jumpiness(false);
}

/** As programs that write centipawns and depth mark a move that was not searched. */
const isBookMove = (value: string): boolean => value === '0,0' || value === '0,1';

/** Whether neighbouring scores mostly have opposite signs, as those from the mover's side do, if they show it at all. */
function alternates(scores: readonly Unsigned[]): boolean | undefined {
  const same = { pairs: 0, weight: 0 };
  const opposite = { pairs: 0, weight: 0 };
  scores.forEach(({ node, score }, index) => {
    const next = scores[index + 1];
    if (!next || next.node !== node.line.moves[node.index + 1]) return;
    const [a, b] = [clampedCentipawns(score), clampedCentipawns(next.score)];
    // Two engines often disagree about who has a small edge, and seldom about who is winning.
    const weight = Math.min(Math.abs(a), Math.abs(b));
    if (weight < 15) return;
    const kind = a * b > 0 ? same : opposite;
    kind.pairs++;
    kind.weight += weight;
  });
  const [most, least] = opposite.weight > same.weight ? [opposite, same] : [same, opposite];
  return most.pairs >= 3 && most.weight >= 4 * least.weight ? most === opposite : undefined;
}

const fromMover = ({ node, score }: Unsigned): Unsigned => {
  const engine = node.before.turn;
  return { node, score: scoreFor(engine, score), engine };
};

/** A match gives a mate in plies from before the move. One ply is the move itself, which leaves no score. */
function afterMove(score: Score | undefined): Score | undefined {
  if (!score || 'cp' in score) return score;
  const moves = Math.floor(Math.abs(score.mate) / 2);
  return moves === 0 ? undefined : { mate: Math.sign(score.mate) * moves };
}

function matchScores(moves: readonly MoveNode[], complain: Complain): Unsigned[] {
  const fromWhite: Unsigned[] = [];
  const unsigned: Unsigned[] = [];
  let hasSeconds = false;
  const read = (node: MoveNode, comment: Comment): void => {
    const text = plainText(withoutCommands(comment.text));
    const whiteView = WHITE_VIEW.exec(text);
    const [, value] = whiteView ?? MATCH_COMMENT.exec(text) ?? [];
    if (value === undefined) return;
    const evaluation = parseEval(value, { decimalComma: true });
    if (!evaluation) complain(comment, EVAL_ADVICE);
    const score = afterMove(evaluation?.score);
    if (score && whiteView) fromWhite.push({ node, score, engine: node.before.turn });
    else if (score) unsigned.push({ node, score });
    hasSeconds ||= /\ds\b/.test(text);
  };
  for (const node of moves) {
    for (const comment of node.comments)
      if (SIGN_OF_A_MATCH.test(comment.text) && holdsScore(comment.text)) read(node, comment);
  }
  return [...fromWhite, ...((alternates(unsigned) ?? hasSeconds) ? unsigned.map(fromMover) : unsigned)];
}

/** ChessBase's `[%evp first,last,...]`: a score for each ply from `first` to `last`, where 0 is the start position. */
function profileOf(command: Command, complain: Complain): Map<number, Score> {
  const words = plainText(command.value).replace(/\s/g, '').split(',');
  const [first = 0, last = 0, ...values] = words.map(Number);
  const scores = new Map<number, Score>();
  if (!words.every((word) => /^-?\d+$/.test(word)) || values.length !== last - first + 1) {
    complain(command, 'It should list a first ply, a last ply, and centipawns for each ply between them.');
    return scores;
  }
  values.forEach((value, index) => {
    const score = chessBaseScore(value);
    if (score) scores.set(first + index, score);
  });
  return scores;
}

/** As Plyline and Lichess write a score, at the start of a comment that has no second one. */
const USUAL_EVAL = /^ ?\[%eval -?\d{1,4}\.\d\d?\](?!.*%eval)/s;

/** Nearly every move of a database has such a score, and this reads it several times faster than `parseEval` does. */
function usualScore({ comments }: Line | MoveNode): Score | undefined {
  const text = comments[0]?.text ?? '';
  if (!USUAL_EVAL.test(text) || comments.some((other, index) => index > 0 && other.text.includes('%eval')))
    return undefined;
  let [sign, cp] = [1, 0];
  let at = text.indexOf('l') + 2;
  for (; text[at] !== ']'; at++) {
    if (text[at] === '-') sign = -1;
    else if (text[at] !== '.') cp = 10 * cp + text.charCodeAt(at) - 48;
  }
  return { cp: (sign * (text[at - 2] === '.' ? 10 * cp : cp)) | 0 };
}

/** The first `[%eval]` that gives a score, of each move or line that has one. */
function evalScores(all: readonly (Line | MoveNode)[], complain: Complain): Map<Line | MoveNode, StoredScore> {
  const scores = new Map<Line | MoveNode, StoredScore>();
  const owners = all.filter((owner) => {
    const score = usualScore(owner);
    if (score) scores.set(owner, { score });
    return !score && owner.comments.length > 0;
  });
  const commands = owners.map((owner) => commandsOf(owner, 'eval'));
  const hasCommas = commands.some((own) => own.some(({ value }) => value.includes(',')));
  const values = hasCommas ? all.flatMap((owner) => commandsOf(owner, 'eval')) : [];
  const decimalComma = hasDecimalCommas(values.map(({ value }) => plainText(value)));
  const pairs: Unsigned[] = [];
  owners.forEach((owner, index) => {
    let isFound = false;
    for (const command of commands[index] ?? []) {
      const evaluation = parseEval(command.value, { decimalComma });
      if (!evaluation) complain(command, EVAL_ADVICE);
      const isPair = hasCommas && !decimalComma && COMMA_PAIR.test(plainText(command.value));
      if (isFound || !evaluation?.score || (isPair && isBookMove(plainText(command.value)))) continue;
      isFound = true;
      scores.set(owner, { score: evaluation.score });
      if (isPair && 'move' in owner) pairs.push({ node: owner, score: evaluation.score });
    }
  });
  // ChessGUI writes ChessBase's form, but from the mover's side.
  if (alternates(pairs)) for (const { node, ...stored } of pairs.map(fromMover)) scores.set(node, stored);
  return scores;
}

/** A move's own `[%eval]` counts before an engine's comment, and that before the game's `[%evp]`. O(size of the game). */
export function storedScores(game: Game): StoredScores {
  const { mainLine, text } = game;
  const moves = allMoves(game);
  const problems: Problem[] = [];
  const complain: Complain = ({ start, end }, advice) => {
    const message = `The score in ${excerpt(text.slice(start, end))} cannot be read. ${advice}`;
    problems.push({ severity: 'warning', code: 'unreadable-score', start, end, message });
  };

  const scores = evalScores([mainLine, ...moves], complain);
  const add = (owner: Line | MoveNode | undefined, stored: StoredScore): void => {
    if (owner && !scores.has(owner)) scores.set(owner, stored);
  };
  for (const { node, score, engine } of matchScores(moves, complain).reverse()) add(node, { score, engine });
  const owners = text.includes('%evp') ? [{ comments: game.outerComments }, mainLine, ...mainLine.moves] : [];
  const profiles = owners.flatMap((owner) => commandsOf(owner, 'evp'));
  for (const [ply, score] of new Map(profiles.flatMap((command) => [...profileOf(command, complain)]))) {
    add(ply === 0 ? mainLine : mainLine.moves[ply - 1], { score });
  }
  const start = scores.get(mainLine)?.score;
  scores.delete(mainLine);
  return { start, byMove: scores as Map<MoveNode, StoredScore>, problems: problems.sort((a, b) => a.start - b.start) };
}
