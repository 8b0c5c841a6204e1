import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { positionOf } from '../../src/board/place';
import {
  DEFAULT_PREFERENCES,
  makeSavedState,
  parseSavedState,
  restorePlace,
  type SavedState,
} from '../../src/board/saved-state';
import { makeFen } from '../../src/chess/fen/fen';
import { parseGame } from '../../src/pgn/read/parse';
import { MemoryDocument } from '../language/memory-document';
import { MemoryBoard } from './memory-board';
import versionOne from './state-v1.json';
import versionTwo from './state-v2.json';
import versionThree from './state-v3.json';

// Users' editors hold states like these. Never change them: add a file for a new version.

const game = parseGame('1. e4 e5 2. Nf3 *');
const AFTER_F4 = 'rnbqkbnr/pppp1ppp/8/4p3/4PP2/8/PPPP2PP/RNBQKBNR b KQkq - 0 2';

/** With the preferences that a fixture does not name at their defaults. */
const asSavedToday = (state: { preferences: object }) => ({
  ...state,
  version: 3,
  preferences: { notation: 'book', graph: 'score', ...state.preferences },
});

describe('the saved state', () => {
  const state = parseSavedState(versionOne) as SavedState;

  it('of version 1 brings back the move, the explored line and the preferences', () => {
    const place = restorePlace(state, game);
    expect([place.node, makeFen(positionOf(place))]).toEqual([game.mainLine.moves[1], AFTER_F4]);
    expect(
      makeSavedState(place, new Map(), { preferences: state.preferences, source: state.source, drafts: [] }),
    ).toEqual({
      ...versionOne,
      version: 3,
      preferences: { ...DEFAULT_PREFERENCES, ...versionOne.preferences },
      shapes: {},
      drafts: [],
    });
  });

  it('of version 2 brings back the arrows and the comment drafts too', async () => {
    const board = await MemoryBoard.open(new MemoryDocument('[White "Ann"]\n\n1. e4 e5 2. Nf3 *'), versionTwo);
    expect(board.view.position).toMatchObject({ fen: AFTER_F4, shapes: [{ brush: 'red', from: 'e5', to: 'f4' }] });
    expect(board.saved).toEqual(asSavedToday(versionTwo));
    await board.click('e4');
    expect(board.view.position.notes?.draft).toBe('Best by test.\n\nOr not.');
  });

  it('of version 3 brings back the exercise', async () => {
    const text = '1. e4 {[%eval 0.2]} f6 {[%eval 1.5]} 2. d4 {[%eval 1.5]} g5 {[%eval #1]} 3. Qh5# 1-0';
    const board = await MemoryBoard.open(new MemoryDocument(text), versionThree);
    expect([board.view.exercise?.count, board.saved]).toEqual(['2 of 2', asSavedToday(versionThree)]);
  });

  it.each([undefined, parseGame('1. d4 d5 *')])('keeps the position and the line when the game is gone', (other) => {
    const place = restorePlace(state, other);
    expect([place.game, makeFen(positionOf(place)), place.explored?.moves.length]).toEqual([undefined, AFTER_F4, 2]);
  });

  it.each([undefined, null, 'state', [], { ...versionOne, version: 4 }, { ...versionOne, at: { fen: '8/8' } }])(
    'is ignored when it is %j',
    (value) => {
      expect(parseSavedState(value)).toBeUndefined();
    },
  );

  it('drops a damaged part and keeps the rest', () => {
    const preferences = { orientation: 'black', lines: 500, tab: 'other' };
    const damaged = parseSavedState({
      ...versionOne,
      preferences,
      explored: { ...versionOne.explored, moves: ['a1a8'] },
    }) as SavedState;
    expect(damaged.preferences).toEqual({ ...DEFAULT_PREFERENCES, orientation: 'black' });
    expect(restorePlace(damaged, game).explored).toBeUndefined();
  });

  it('restores to a position whatever its optional fields hold', () => {
    fc.assert(
      fc.property(fc.constantFrom('from', 'moves', 'ply'), fc.jsonValue(), fc.jsonValue(), (field, value, move) => {
        const { at, explored } = versionOne;
        const read = parseSavedState({
          ...versionOne,
          preferences: value,
          source: value,
          shapes: value,
          drafts: value,
          exercise: value,
          at: { ...at, move },
          explored: { ...explored, [field]: value },
        });
        expect(positionOf(restorePlace(read as SavedState, game)).legalMoves().length).toBeGreaterThan(0);
      }),
      { seed: 1 },
    );
  });
});
