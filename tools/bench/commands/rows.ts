// What is timed as a whole process. A new subcommand or library function needs one row here.

import { ENDING, OPENING, PLAYER } from './inputs';

export interface Row {
  /**
   * The command line, or a call of the library. `$` stands for each input, and in a call for a file's text. `$NAME` is
   * a file's name without its ending.
   */
  readonly run: string;
  /** A small one and a large one: files of inputs.ts, or any other argument. */
  readonly on: readonly string[];
  /** The arguments of pgn-extract for the same job. */
  readonly peer?: string;
  /** The most times as long as the peer that the last input may take. */
  readonly aim?: number;
  /** Timed with what a first run left in the cache. Otherwise every run starts with none. */
  readonly isWarm?: boolean;
  readonly stdin?: string;
}

const DATABASE = ['games-1110.pgn', 'games-22200.pgn'];
const ANNOTATED = ['annotated-1.pgn', 'annotated-3000.pgn'];
const LICHESS = ['lichess-3000.pgn'];
/** The second has as many moves as `report` and `export` take. */
const ONE_LARGE_GAME = ['tree-of-depth-10.pgn', 'plies-200000.pgn'];
/** Of 20 to 25 moves. */
const TO_SEARCH = ['short-1.pgn', 'short-3.pgn'];

/** Only the start: the end of the input cancels any call of a tool. */
const MCP_SESSION = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

export const SUBCOMMANDS: readonly Row[] = [
  { run: 'check $', on: DATABASE, peer: '-s -r $', aim: 1 },
  { run: 'check $ --json', on: DATABASE },
  { run: 'check $', on: ONE_LARGE_GAME },
  { run: 'report $', on: ANNOTATED, peer: '-s $', aim: 3 },
  { run: 'report $', on: LICHESS, peer: '-s $', aim: 3 },
  { run: 'report $ --json', on: ANNOTATED },
  { run: 'report $', on: ONE_LARGE_GAME },
  { run: 'strip $', on: ANNOTATED, peer: '-s $', aim: 3 },
  { run: 'convert $', on: ANNOTATED, peer: '-s $', aim: 3 },
  { run: 'convert $', on: ONE_LARGE_GAME },
  { run: `insights $ --player ${PLAYER}`, on: ANNOTATED, peer: '-s $', aim: 5 },
  { run: `insights $ --player ${PLAYER}`, on: ['annotated-10000.pgn'] },
  { run: 'export $', on: ['annotated-1.pgn', 'annotated-300.pgn'] },
  { run: 'export $', on: ONE_LARGE_GAME },
  { run: 'fetch lichess:$NAME -o -', on: ['lichess-1.pgn', ...LICHESS] },
  { run: `find $ --position "${OPENING}"`, on: DATABASE, peer: '-s -t opening.txt $', aim: 1 },
  { run: `find $ --position "${ENDING}"`, on: DATABASE, peer: '-s -t ending.txt $', aim: 1 },
  { run: `find $ --position "${ENDING}"`, on: DATABASE, peer: '-s -t ending.txt $', aim: 1, isWarm: true },
  { run: 'explore $', on: ['games-1110.pgn', 'games-111000.pgn'] },
  { run: 'explore $', on: ['games-1110.pgn', 'games-111000.pgn'], isWarm: true },
  { run: 'merge $ --plies 20', on: DATABASE },
  { run: 'merge $ --plies 20', on: DATABASE, isWarm: true },
  { run: 'repertoire games-8.pgn --side white --no-errors --games $', on: DATABASE, isWarm: true },
  { run: 'repertoire $ --side white', on: TO_SEARCH },
  { run: 'annotate $ --jobs 1', on: TO_SEARCH },
  { run: 'annotate $ --jobs 2', on: TO_SEARCH.slice(1) },
  { run: 'annotate $ --depth 1 --hash 1 --jobs 2', on: ['games-2.pgn', 'games-20.pgn'] },
  { run: 'review $', on: TO_SEARCH },
  { run: 'review $', on: TO_SEARCH, isWarm: true },
  { run: 'puzzles $', on: ['annotated-1.pgn', 'annotated-6.pgn'] },
  { run: 'analyze startpos --nodes $ --threads 1', on: ['1000', '1000000'] },
  { run: 'explain "$"', on: ['startpos', OPENING] },
  { run: 'epd $ --nodes 20000', on: ['suite-1.epd', 'suite-100.epd'] },
  { run: 'perft startpos --depth $', on: ['1', '6'] },
  { run: 'bench --depth $', on: ['1', '10'] },
  { run: 'uci', on: [''], stdin: 'uci\nisready\nquit\n' },
  {
    run: 'mcp',
    on: [''],
    stdin: MCP_SESSION.map((each) => `${JSON.stringify({ jsonrpc: '2.0', ...each })}\n`).join(''),
  },
];

export const LIBRARY: readonly Row[] = [
  { run: 'readGames($)', on: ANNOTATED, peer: '-s $' },
  { run: 'strip($)', on: ANNOTATED, peer: '-s $', aim: 3 },
  { run: 'annotate($)', on: TO_SEARCH },
  { run: 'review($)', on: TO_SEARCH },
  { run: "analyze('startpos',{nodes:$})", on: ['1000', '1000000'] },
  { run: "explain('$')", on: ['startpos', OPENING] },
];
