// Annotates made-up games, edits them as a user might, strips them, and sees whose text went.
//
// The user's text can be told by white space that means nothing to `strip`: their evaluations have two spaces after
// `%eval`, and their variations one inside the bracket. Their scores are those that Plyline gave elsewhere in the game.

import { stripGame } from '../../../src/analysis/annotate/strip';
import type { Move } from '../../../src/chess/move';
import { makeMoveNumber, makeSan } from '../../../src/chess/notation/san';
import { Position } from '../../../src/chess/position';
import { commandsOf } from '../../../src/pgn/commands';
import type { Change } from '../../../src/pgn/edit/splice';
import { deleteContinuation, deleteVariation, promoteVariation } from '../../../src/pgn/edit/variations';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { allLines, allMoves, extentEnd, extentStart, movesTo } from '../../../src/pgn/tree';
import { applyEdits } from '../../../src/text/edit';
import { Random } from '../../../tools/random';
import { annotate, erratic } from './annotating';

interface Sample {
  readonly text: string;
  /** Plyline's score after each list of moves. */
  readonly scores: ReadonlyMap<string, string>;
  readonly values: readonly string[];
  readonly lines: readonly string[];
}

interface Trial {
  readonly random: Random;
  readonly sample: Sample;
  readonly text: string;
}

const GAMES = 500;
const samples = new Map<number, Sample>();

const squeezed = (text: string): string => text.replace(/[\s+#]/g, '');

function sampleOf(seed: number): Sample {
  const random = new Random(seed);
  const moves: string[] = [];
  const plies = random.between(8, 70);
  for (let position = Position.start(); moves.length < plies && position.legalMoves().length > 0; ) {
    const write = (move: Move): string => `${makeMoveNumber(position)} ${makeSan(position, move)}`;
    const move = random.pick(position.legalMoves());
    const variation = random.chance(0.05) ? ` ( ${write(random.pick(position.legalMoves()))})` : '';
    moves.push(write(move) + (seed % 2 === 0 ? ' {[%clk 0:01:00]}' : '') + variation);
    position = position.play(move);
  }
  const options = { variations: seed % 3 === 0, evaluations: seed % 7 === 0 ? 'mistakes' : 'all' } as const;
  const text = annotate(`[Event "?"]\n\n${moves.join(' ')} *\n`, erratic(8), options);
  const scores = new Map<string, string>();
  for (const node of allMoves(parseGame(text))) {
    for (const { value } of commandsOf(node, 'eval')) scores.set(movesTo(node).join(), value);
  }
  const lines = Array.from(text.matchAll(/\(\d[^(){}]*\)/g), ([line]) => squeezed(line));
  return { text, scores, values: [...scores.values(), '0.00', '0.31'], lines };
}

/** Any score but Plyline's own for these very moves, which nothing could tell from Plyline's. */
function usersScore({ random, sample }: Trial, path: readonly Move[]): string {
  return `[%eval  ${random.pick(sample.values.filter((value) => value !== sample.scores.get(path.join())))}]`;
}

/** It often takes up the moves of the game again, as an analyst's line does. */
function scoredLine(trial: Trial, node: MoveNode): string {
  const { random } = trial;
  const path = movesTo(node).slice(0, -1);
  const parts: string[] = [];
  for (let [position, left] = [node.before, random.between(1, 5)]; left > 0; left--) {
    const legal = position.legalMoves();
    if (legal.length === 0) break;
    const played = node.line.moves[node.index + parts.length]?.move;
    const follows = played !== undefined && legal.includes(played) && random.chance(parts.length === 0 ? 0.1 : 0.5);
    const move = follows ? played : random.pick(legal);
    path.push(move);
    parts.push(`${makeMoveNumber(position)} ${makeSan(position, move)} {${usersScore(trial, path)}}`);
    position = position.play(move);
  }
  return parts.join(' ');
}

const splice = (text: string, start: number, end: number, put: string): string =>
  text.slice(0, start) + put + text.slice(end);

const changed = ({ text }: Game, change: Change): string => ('edits' in change ? applyEdits(text, change.edits) : text);

const atMove =
  (edit: (trial: Trial, node: MoveNode, game: Game) => string) =>
  (trial: Trial): string => {
    const game = parseGame(trial.text);
    const moves = allMoves(game);
    return moves.length > 0 ? edit(trial, trial.random.pick(moves), game) : trial.text;
  };

const atVariation = (edit: typeof promoteVariation) =>
  atMove(({ random }, _, game) => {
    const lines = allLines(game).slice(1);
    return lines.length > 0 ? changed(game, edit(game, random.pick(lines))) : game.text;
  });

const atMatch =
  (pattern: RegExp, put: (trial: Trial, old: string) => string) =>
  (trial: Trial): string => {
    const found = [...trial.text.matchAll(pattern)];
    if (found.length === 0) return trial.text;
    const { 0: old, index } = trial.random.pick(found);
    return splice(trial.text, index, index + old.length, put(trial, old));
  };

export const EDITS = {
  'add a scored variation': atMove((trial, node) =>
    splice(trial.text, extentEnd(node), extentEnd(node), ` ( ${scoredLine(trial, node)}) `),
  ),
  'add a plain variation': atMove(({ text, random }, node) => {
    const move = makeSan(node.before, random.pick(node.before.legalMoves()));
    return splice(text, node.end, node.end, ` ( ${makeMoveNumber(node.before)}  ${move}) `);
  }),
  'change a score': atMatch(/\[%eval \S+\]/g, ({ random, sample }, old) => {
    return `[%eval  ${random.pick(sample.values.filter((value) => old !== `[%eval ${value}]`))}]`;
  }),
  'delete a score': atMatch(/\[%eval \S+\]/g, () => ''),
  'add words to a comment': atMatch(/\}/g, () => ' mine}'),
  'add a comment': atMove(({ text }, node) => splice(text, extentEnd(node), extentEnd(node), ' {mine} ')),
  'change a word': atMatch(/rook|only/g, () => 'mine'),
  'comment on a line': atMatch(/\)/g, () => ' {mine})'),
  'play on differently': atMove((trial, node, { result, text }) => {
    const end = node.line.parent ? node.line.end - 1 : (result?.start ?? text.length);
    return splice(text, extentStart(node), end, `${scoredLine(trial, node)} `);
  }),
  'change a move': atMove(({ text, random }, { start, end, before }) =>
    splice(text, start, end, makeSan(before, random.pick(before.legalMoves()))),
  ),
  'delete a move': atMove(({ text }, node) => splice(text, extentStart(node), extentEnd(node), '')),
  'delete the last moves': atMove((_, node, game) => changed(game, deleteContinuation(game, node))),
  'delete a variation': atVariation(deleteVariation),
  'promote a variation': atVariation(promoteVariation),
  'drop check marks': ({ text }) =>
    text.replace(/\{[^}]*\}|(?<=[1-8QRBN])[+#]/g, (part) => (part[0] === '{' ? part : '')),
  rewrap: ({ text }) => text.replace(/(?<!\])\n/g, ' '),
} satisfies Record<string, (trial: Trial) => string>;

export type EditKind = keyof typeof EDITS;

export interface Outcome {
  readonly edited: string;
  readonly losesText: boolean;
  /** A score of the user's ended up as Plyline's own on the very same moves, and went as Plyline's. */
  readonly coincides: boolean;
  readonly leavesText: boolean;
  readonly warns: boolean;
}

const USERS_TEXT = /\[%eval {2}\S+\]|mine|\[%clk|\( \d+\.+ {2}/g;
const PLYLINES_TEXT = /\[%eval \S|was\s+best|Any\s+other|accuracy|\[Plyline/;

/** Whether the user's text stays, apart from scores that only the trial's extra space tells from Plyline's. */
function keepsAllElse(text: string, { scores }: Sample): boolean {
  const edits = allMoves(parseGame(text)).flatMap((node) =>
    commandsOf(node, 'eval')
      .filter(({ value }) => value === scores.get(movesTo(node).join()))
      .map(({ start, end, value }) => ({ start, end, text: `[%eval ${value}]` })),
  );
  const same = applyEdits(text, edits);
  return String(same.match(USERS_TEXT)) === String(applyEdits(same, stripGame(same).edits).match(USERS_TEXT));
}

export function runTrial(seed: number, kinds = Object.keys(EDITS) as EditKind[], count?: number): Outcome {
  const random = new Random(seed);
  const sample = samples.get(seed % GAMES) ?? sampleOf(seed % GAMES);
  samples.set(seed % GAMES, sample);
  let { text } = sample;
  for (let left = count ?? random.between(1, 10); left > 0; left--)
    text = EDITS[random.pick(kinds)]({ random, sample, text });
  const { edits, doubt } = stripGame(text);
  const stripped = applyEdits(text, edits);
  const removedLines = edits.flatMap(({ start, end }) => text.slice(start, end).match(/\([^()]*\)/g) ?? []);
  const differs = String(text.match(USERS_TEXT)) !== String(stripped.match(USERS_TEXT));
  const coincides = differs && keepsAllElse(text, sample);
  return {
    edited: text,
    coincides,
    losesText: (differs && !coincides) || removedLines.some((line) => !sample.lines.includes(squeezed(line))),
    leavesText:
      PLYLINES_TEXT.test(stripped) ||
      (stripped.match(/\(\d[^(){}]*\)/g) ?? []).some((line) => sample.lines.includes(squeezed(line))),
    warns: doubt !== undefined,
  };
}
