import { describe, expect, it } from 'vitest';
import { makeFen } from '../../../src/chess/fen/fen';
import { figuresIn } from '../../../src/language/figures/figures';

const KINGS = '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1';
const AFTER_E4 = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1';

const shown = (language: string, text: string): string[] =>
  figuresIn(language, text).map((figure) => ('error' in figure ? figure.error : makeFen(figure.position)));

describe('the figures of a fence', () => {
  it.each([
    ['fen', `${KINGS}\n\n${AFTER_E4}\n`, [KINGS, AFTER_E4]],
    ['chess', KINGS, [KINGS]],
    ['chess', `${KINGS}\norientation: black`, [KINGS]],
    ['chess', `fen: ${KINGS}\nmovable: false`, [KINGS]],
    ['chess', `moves: e4\n  Kd7\nFEN: ${KINGS}`, ['8/3k4/8/8/4P3/8/8/4K3 w - - 1 2']],
    ['chess', 'moves: e2e4', [AFTER_E4]],
    ['chess', 'pgn: |\n  [White "A"]\n  1. e4 {Note:\n  so: good}\nsize: 200', [AFTER_E4]],
    ['chess', '1. e4', [AFTER_E4]],
    ['epd', `# Pawn endings\n${KINGS.slice(0, -4)} bm Kd2;`, [KINGS]],
    ['pgn', `[FEN "${KINGS}"]\n1. Kd2 Kd7 *`, [KINGS]],
    ['pgn', `[FEN "${KINGS}"]\n*\n\n1. e4 (1. d4) *`, [KINGS, AFTER_E4]],
  ])('%s: %j', (language, text, fens) => expect(shown(language, text)).toEqual(fens));

  it('take their options from the fields', () => {
    const text = 'moves: e4\norientation: Black\narrows: f3->e5, a1b1\nsquares: a8 H1\nlastMove: a2 a3\nsize: 240px';
    expect(figuresIn('chess', text)).toMatchObject([
      {
        options: {
          orientation: 'black',
          arrows: [
            { from: 21, to: 36 },
            { from: 0, to: 1 },
          ],
          squares: [{ square: 56 }, { square: 7 }],
          lastMove: { from: 8, to: 16 },
          size: 240,
        },
      },
    ]);
  });

  it("take a game's last move, arrows, orientation, players and opening", () => {
    expect(figuresIn('pgn', '[White "A"][Black "B"][Orientation "black"] 1. e4 c5 {[%cal Rg1f3]} *')).toMatchObject([
      {
        options: { orientation: 'black', lastMove: { from: 50, to: 34 }, arrows: [{ from: 6, to: 21, color: 'red' }] },
        title: { name: 'A – B' },
        opening: { name: 'Sicilian Defense' },
      },
    ]);
  });

  it.each([
    ['fen', '8/8/8/8/8/8/8/K7 w - -', /king/],
    ['fen', '', /empty/],
    ['pgn', '1. e4 Ke7', /Ke7 is illegal/],
    ['pgn', '[Variant "Atomic"] 1. e4', /Atomic/],
    ['chess', 'moves: e5', /e5 is illegal/],
    ['chess', 'moves: e4\narows: e2->e4', /"arows" is not a key/],
    ['chess', 'arrows: e2->e9', /"e9" is not a square/],
    ['chess', 'arrows: e2', /no partner/],
    ['chess', 'orientation: up', /white or black/],
    ['chess', 'size: 100%', /pixels from 80 to 1200/],
    ['chess', 'size: 200\nsize: 300', /twice/],
  ])('%s: %j gives its error', (language, text, error) => {
    expect(shown(language, text)).toEqual([expect.stringMatching(error)]);
  });

  it('stop at fifty, and say so', () => {
    expect(shown('fen', `${KINGS}\n`.repeat(60)).slice(49)).toEqual([KINGS, expect.stringMatching(/holds 60/)]);
  });
});
