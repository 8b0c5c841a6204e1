import { expect, it } from 'vitest';
import { speedOf, timesOf } from '../../../src/collection/insights/clocks';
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
  expect(speedOf(parseGame(`[Site "${site}"]\n[TimeControl "${control}"]\n\n*`))).toBe(speed);
});
