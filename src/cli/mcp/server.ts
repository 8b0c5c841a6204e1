// The tools as a model sees them. The SDK is large, so this file is a bundle of its own that only `mcp` loads.
// Import only types from the rest of Plyline, or that code would ship twice.

import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import { version } from '../../../package.json';

/** Most clients give up on a call after a minute. */
const TIME_LIMIT_MS = 55_000;
/** About 3,000 tokens. */
const MAX_ANSWER_LENGTH = 8000;

const position = z
  .string()
  .max(10_000)
  .describe('A FEN, "startpos", moves from the start such as "1. e4 c5 2. Nf3", or "FEN moves Nf3 d6".');
const move = z.string().max(40);
const path = z.string().min(1).max(4096);
const player = z.string().trim().min(1).max(200);
const side = z.enum(['white', 'black']);
const date = z
  .string()
  .regex(/^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$/, 'Write 2024, 2024-06 or 2024-06-30');

const TOOLS = {
  position: {
    title: 'Show a chess position',
    description:
      'Gives the FEN, a diagram, the pieces, whose turn it is, check or the result, the opening and every legal move, ' +
      'after any moves that you give. For an illegal move it says why. Use it before you state where a piece stands ' +
      'or that a move is legal, and to get the FEN after some moves. It does not search, and answers at once.',
    inputSchema: z.strictObject({
      position,
      moves: z
        .union([z.string().max(10_000), z.array(move).max(1000)])
        .optional()
        .describe('Moves to play from the position, in SAN or UCI notation, such as "Nf3 d6".'),
    }),
  },
  analyze: {
    title: 'Analyse a chess position',
    description:
      'Searches a position with a chess engine, and gives the best lines with their scores. Use it for the best move, ' +
      'a score or a mate, and to check a line before you recommend it. For the reasons in words, use explain.',
    inputSchema: z.strictObject({
      position,
      lines: z.int().min(1).max(10).default(3).describe('How many of the best moves to give.'),
      move: move.optional().describe('Scores this move and no other.'),
      movetime: z.int().min(1).max(30_000).optional().describe('Milliseconds to search. One second by default.'),
      depth: z.int().min(1).max(60).optional().describe('Stops at this many plies, or at the time limit.'),
    }),
  },
  explain: {
    title: 'Explain a chess position or move',
    description:
      'Says in words, checked by an engine, who stands better and why, what is threatened, what the best move does ' +
      'and what the plans are. Use it for "why?" and "what should I do here?", and with move for "why not this move?".',
    inputSchema: z.strictObject({
      position,
      move: move.optional().describe('A move in this position, to say what is right or wrong with it.'),
    }),
  },
  review: {
    title: 'Review a chess game',
    description:
      "Judges one whole game: each player's accuracy, the turning points, and every inaccuracy, mistake and blunder " +
      'with its reason and the better line. Use it for "where did I go wrong?". Give pgn or file. Where that holds ' +
      'several games and you choose none, it lists the last ones with their numbers. A long game takes a while.',
    inputSchema: z.strictObject({
      pgn: z.string().max(1_000_000).optional().describe('The game as PGN, or just its moves.'),
      file: path.optional().describe("A PGN file in the user's folders, absolute or relative to one of them."),
      game: z.int().min(1).optional().describe('The number of the game in the text or file, from 1.'),
      line: z.int().min(1).optional().describe('In place of game: any line of the file that the game is on.'),
      side: side.optional().describe("Reports only this side's moves."),
      effort: z.enum(['quick', 'normal']).default('normal').describe('quick is for a game that takes too long.'),
    }),
  },
  explore: {
    title: "Explore the user's chess games",
    description:
      "Counts the moves played from a position in the user's own PGN files, with their results, and lists the latest " +
      'games with file and line, which review takes. Use it for "what do I play against 1. e4?", "how do I score ' +
      'here?" and to find games. It knows no other games, and does not say which move is best.',
    inputSchema: z.strictObject({
      position: position.default('startpos'),
      player: player.optional().describe('Only games of this player. A surname or user name will do.'),
      side: side.optional().describe("The player's colour."),
      since: date.optional().describe('From this year, month or day on, such as 2024-06.'),
      until: date.optional().describe('Up to the end of this year, month or day.'),
      file: path.optional().describe("One PGN file or subfolder, in place of all the user's folders."),
    }),
  },
};

type ToolName = keyof typeof TOOLS;
export type Input<Name extends ToolName> = z.output<(typeof TOOLS)[Name]['inputSchema']>;

/** Each gives the text of its answer, or throws an error whose message the model can act on. */
export type Answers = {
  readonly [Name in ToolName]: (input: Input<Name>, signal: AbortSignal) => string | Promise<string>;
};

const INSTRUCTIONS =
  'True chess facts. Never work out a position, a legal move or a score yourself: ask these tools, and quote them. ' +
  "Scores are in pawns from White's side, so -1.50 favours Black; #3 means that White mates in 3, and #-3 that Black does.";

function clipped(text: string): string {
  if (text.length <= MAX_ANSWER_LENGTH) return text;
  const start = text.slice(0, MAX_ANSWER_LENGTH).replace(/\n.*$/, '');
  return `${start}\n(The rest is left out for length. Ask for less, such as one side.)`;
}

async function call(answer: (signal: AbortSignal) => string | Promise<string>, cancelled: AbortSignal) {
  const work = new AbortController();
  const stopped = new Promise<never>((_, reject) =>
    work.signal.addEventListener('abort', () => reject(work.signal.reason)),
  );
  const tooLong = `This took over ${TIME_LIMIT_MS / 1000} s, and was stopped. Ask for less: one call at a time, one file, or a quick review.`;
  const timer = setTimeout(() => work.abort(new Error(tooLong)), TIME_LIMIT_MS);
  cancelled.addEventListener('abort', () => work.abort(cancelled.reason));
  const result = (text: string): CallToolResult => ({ content: [{ type: 'text', text: clipped(text) }] });
  try {
    cancelled.throwIfAborted();
    return result(await Promise.race([answer(work.signal), stopped]));
  } catch (error) {
    return { ...result(error instanceof Error ? error.message : String(error)), isError: true };
  } finally {
    clearTimeout(timer);
  }
}

export function createServer(answers: Answers): McpServer {
  const server = new McpServer({ name: 'plyline', title: 'Plyline', version }, { instructions: INSTRUCTIONS });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  const register = <Name extends ToolName>(name: Name): void => {
    const tool: { title: string; description: string; inputSchema: z.ZodObject } = TOOLS[name];
    server.registerTool(name, { ...tool, annotations }, (input, { mcpReq }) =>
      call((signal) => answers[name](input as Input<Name>, signal), mcpReq.signal),
    );
  };
  for (const name of Object.keys(TOOLS)) register(name as ToolName);
  return server;
}

/** Until standard input ends, which cancels the calls under way. */
export function serve(answers: Answers): void {
  serveStdio(() => createServer(answers), { onerror: ({ message }) => console.error(`plyline: ${message}`) });
}
