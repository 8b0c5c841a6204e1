import { parsePgn } from 'chessops/pgn';
import { reportGame } from '../../src/analysis/report';
import { changeFor } from '../../src/board/changes';
import { goToNode, step } from '../../src/board/place';
import { DEFAULT_PREFERENCES } from '../../src/board/saved-state';
import type { BoardEngines } from '../../src/board/search/searches';
import { Session } from '../../src/board/session';
import { makeNumberedLine } from '../../src/chess/notation/san';
import { Position } from '../../src/chess/position';
import { parseGame } from '../../src/pgn/read/parse';
import { allMoves } from '../../src/pgn/tree';

const STEPS = 200;

/** A full tree of three replies to each move, which has 88,572 moves at ten plies. */
function makeRepertoire(position: Position, plies: number): string {
  const [main, ...others] = plies > 0 ? position.legalMoves().slice(0, 3) : [];
  if (main === undefined) return '';
  const rest = (move: typeof main) => makeRepertoire(position.play(move), plies - 1);
  const variations = others.map((move) => `(${makeNumberedLine(position, [move])} ${rest(move)})`);
  return `${makeNumberedLine(position, [main])} ${variations.join(' ')}\n${rest(main)}`;
}

function cpuMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** What a very large game costs the extension host, with the engine hidden. */
export async function run(): Promise<void> {
  const start = Position.start();
  const text = `${makeRepertoire(start, 10)}*`;
  let bytes = 0;
  const post = (message: unknown): void => {
    bytes += JSON.stringify(message).length;
  };
  const session = new Session(
    {} as BoardEngines,
    post,
    () => 0,
    { start },
    { ...DEFAULT_PREFERENCES, engine: 'hidden' },
  );
  session.greet();

  let game = parseGame('');
  const peerMs = cpuMs(() => parsePgn(text));
  const openMs = cpuMs(() => {
    game = parseGame(text);
    session.show({ start, game }, { uri: '', offset: 0, index: 0, count: 1, report: reportGame(game) });
  });
  const moves = allMoves(game);
  console.log(
    `${moves.length} moves, ${Math.round(text.length / 1000)} kB; chessops reads the text, without the rules, in ${peerMs.toFixed(0)} ms of CPU`,
  );
  console.log(`open: ${openMs.toFixed(0)} ms (${(openMs / peerMs).toFixed(1)}x), ${Math.round(bytes / 1000)} kB sent`);

  session.moveTo(goToNode(session.place, moves[50_000]));
  bytes = 0;
  const stepMs = cpuMs(() => {
    for (let count = 0; count < STEPS; count++) session.moveTo(step(session.place, count % 2 ? 'forward' : 'back'));
  });
  console.log(`step: ${(stepMs / STEPS).toFixed(1)} ms, ${(bytes / STEPS / 1000).toFixed(1)} kB sent`);
  console.log(
    `make and check an edit: ${cpuMs(() => changeFor(session.place, game, { type: 'glyph', nag: 1 })).toFixed(0)} ms`,
  );
  session.dispose();
}
