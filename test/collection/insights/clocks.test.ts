import { expect, it } from 'vitest';
import { paceOf, timesOf } from '../../../src/collection/insights/clocks';
import { parseGame } from '../../../src/pgn/read/parse';

function whiteTimes(control, ...clocks) {
  const moves = ['1. e4 {} e5', '2. Nf3 {} Nc6', '3. Bb5 {} a6'].map((pair, index) =>
    pair.replace('{}', `{[%clk ${clocks[index]}]}`),
  );
  const game = parseGame(`${control ? `[TimeControl "${control}"]` : ''}\n\n${moves.join(' ')} *`);
  return timesOf(
    game,
    game.mainLine.moves.filter(({ index }) => index % 2 === 0),
  );
}

it.each([
  ['an increment', ['180+2', '0:03:00', '0:01:30', '0:01:31'], [undefined, 92, 1]],
  ['an increment that no tag gives', ['', '0:03:00', '0:03:02', '0:03:00'], [undefined, 0, 4]],
  ['a berserk player, who has no increment', ['180+2', '0:01:30', '0:01:28', '0:01:20'], [undefined, 2, 8]],
  [
    'a new period, whose time is unknown',
    ['2/5400+30:1800+30', '1:30:00', '1:50:00', '1:49:00'],
    [undefined, undefined, 90],
  ],
  ['a daily game', ['1/259200', '71:59:00', '60:00:00', '70:00:00'], []],
])('knows the time spent with %s', (_, game, spent) => {
  expect(whiteTimes(...game).map((time) => time.spent)).toEqual(spent);
});

it('gives the time that was left when the turn began', () => {
  expect(whiteTimes('180', '0:03:00', '0:00:18', '0:00:01').map(({ left }) => left)).toEqual([undefined, 1, 0.1]);
});

it.each([
  ['rapid', 'Leeds', 'Rapid'],
  ['60+0', 'lichess.org', 'Bullet'],
  ['60+2', 'https://lichess.org/x', 'Bullet'],
  ['180+2', 'Chess.com', 'Blitz'],
  ['600', 'Chess.com', 'Rapid'],
  ['90+30', 'Leeds', 'Classical'],
  ['3+2', 'Leeds', 'Blitz'],
  ['40/7200:3600', 'Leeds', 'Classical'],
  ['1/259200', 'Chess.com', 'Daily'],
  ['-', 'Leeds', undefined],
])('takes %s at %s for %s', (control, site, speed) => {
  expect(paceOf(parseGame(`[Site "${site}"]\n[TimeControl "${control}"]\n\n*`)).speed).toBe(speed);
});

it.each([
  ['G/90;d5', 5400, 5],
  ['G/90d5', 5400, 5],
  ['G25 +5', 1500, 5],
  ['G/60 inc30', 3600, 30],
  ['40/120, SD/60; d5', 7200, 5],
  ['40/90+30', 5400, 30],
  ['90/40+30+30', 5400, 30],
  ['40/5400+30:1800+30', 5400, 30],
  ['15 min. + 10 s. per move', 900, 10],
  ['15 minutes + 10 seconds increment per move, starting from move 1', 900, 10],
  ['90 minutes for 40 moves, then 30 minutes, with 30 seconds a move', 5400, 30],
  ['40 moves in 2 hours', 7200, 0],
  ['90 Min/40 Züge + 15 Min + 30 Sek', 5400, 30],
  ["90'+30''", 5400, 30],
  ['1h30m+30s', 5400, 30],
  ['1:30:00+30', 5400, 30],
  ['10|5', 600, 5],
  ['3 days', 259_200, 0],
  ['90', 5400, 0],
  ['120+30', 7200, 30],
  ['120+1', 120, 1],
  ['10+0.1', 10, 0.1],
])('reads the time control %s', (control, base, increment) => {
  expect(paceOf(parseGame(`[Site "Leeds"]\n[TimeControl "${control}"]\n\n*`)).control).toEqual({ base, increment });
});

it.each([
  ['[Site "https://lichess.org/study/abcdefgh/ijklmnop"] [TimeControl "90+30"]', '1:30:52', 'Classical'],
  ['[Site "Chess.com"] [TimeControl "15+10"]', '0:15:08', 'Rapid'],
  ['[Site "Leeds"] [TimeControl "60"]', '0:00:59', 'Bullet'],
  ['[Site "Leeds"] [TimeControl "180"]', '2:59:00', 'Classical'],
  ['[Site "Leeds"]', '1:30:52', 'Classical'],
])('lets the clock decide the speed of %s', (tags, clock, speed) => {
  expect(paceOf(parseGame(`${tags}\n\n1. e4 {[%clk ${clock}]} *`)).speed).toBe(speed);
});

it("finds the time spent and the time left from chess.com's timestamps", () => {
  const game = parseGame('[TimeControl "300"]\n\n1. e4 {[%timestamp 1500]} e5 2. Nf3 {[%timestamp 18]} *');
  const own = game.mainLine.moves.filter(({ index }) => index % 2 === 0);
  expect(timesOf(game, own)).toEqual([{ spent: 150 }, { left: 0.5, spent: 1.8 }]);
});
