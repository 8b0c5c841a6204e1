import { describe, expect, it } from 'vitest';
import { recentHistory } from '../../../src/chess/history';
import { NULL_MOVE } from '../../../src/chess/move';
import type { Analysis, SearchRequest } from '../../../src/engine/engine';
import { searchTextbook } from '../../../src/engine/textbook/search';
import { makeGo, makePosition } from '../../../src/engine/uci/commands';
import { searchEachMove } from '../../../src/engine/uci/each-move';
import { parseGo } from '../../../src/engine/uci/go';
import { makeInfo, parseInfo } from '../../../src/engine/uci/info';
import { parseOption } from '../../../src/engine/uci/option';
import { firstMoves, game, movesOf, positionAfter } from '../../engines';

describe('info lines', () => {
  it('are read back as written', () => {
    const info = { depth: 7, multipv: 2, score: { mate: -3 }, nodes: 5000, time: 12, pv: ['e7e8q', 'a1a2'] };
    expect(parseInfo(makeInfo(info))).toEqual(info);
  });

  it('may have their fields in any order, unknown ones among them', () => {
    const line = 'info\tpv e2e4 e7e5 seldepth 9 wdl 1 2 3  score cp -5 upperbound depth 4 string depth 99';
    expect(parseInfo(line)).toEqual({ pv: ['e2e4', 'e7e5'], score: { cp: -5 }, isBound: true, depth: 4 });
  });
});

it('reads an option whose name and choices have spaces', () => {
  const option = { name: 'Null Move', type: 'combo', choices: ['Fail High', 'Never'] };
  expect(parseOption('option name Null Move type combo default Never var Fail High var Never')).toEqual(option);
});

it('reads back the go command that it writes', () => {
  const limits = { depth: 9, nodes: 100, movetimeMs: 50, clock: { remainingMs: 900, incrementMs: 10, movesToGo: 4 } };
  const searchMoves = movesOf('startpos', 'e2e4', 'g1f3');
  const command = makeGo({ ...game('startpos'), limits, searchMoves }, false);
  expect(parseGo(command, positionAfter('startpos'))).toEqual({ limits, searchMoves, waitsForStop: false });
});

describe('the history that an engine is sent', () => {
  it('begins after the last irreversible move', () => {
    expect(makePosition(recentHistory(game('startpos moves Nf3 e5 Ng1 Nf6')), false)).toBe(
      'position fen rnbqkbnr/pppp1ppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2 moves f3g1 g8f6',
    );
  });

  it('holds no null move, and no more than can matter', () => {
    const { start, moves } = game(`startpos moves ${'Nf3 Nf6 Ng1 Ng8 '.repeat(100)}`);
    expect(recentHistory({ start, moves }).moves).toEqual(moves.slice(-100));
    expect(recentHistory({ start, moves: [...moves, NULL_MOVE] }).moves).toEqual([]);
  });
});

it.each([
  ['k7/8/1K6/8/8/8/8/2Q5 w - - 0 1', ['c1c7', 'c1c8', 'c1c6']],
  ['2q5/8/8/8/8/1k6/8/K7 b - - 0 1', ['c8c2', 'c8c1', 'c8c3']],
])('searching each move of %s alone scores stalemate and mates as one search does', async (text, names) => {
  const search = async (request: SearchRequest): Promise<Analysis> =>
    searchTextbook('alphabeta', request, { evaluate: () => 0 });
  const request = { ...game(text), limits: { depth: 3 }, lines: 3, searchMoves: movesOf(text, ...names) };
  const [apart, together] = [await searchEachMove(request, request.searchMoves, search), await search(request)];
  expect(firstMoves(apart.lines)).toEqual(firstMoves(together.lines));
  expect(apart.lines.map(({ score }) => score)).toEqual(together.lines.map(({ score }) => score));
});
