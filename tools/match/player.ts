import type { Score } from '../../src/chess/score';
import { UNREACHED_DEPTH } from '../../src/engine/limits';
import { parseInfo } from '../../src/engine/uci/info';
import { type OptionValues, wordsOf } from '../../src/engine/uci/option';
import { type UciProgram, UciSession } from '../../src/node/uci/session';

/** How long a move with no clock may take before the engine counts as hung. */
const UNCLOCKED_TIMEOUT_MS = 120_000;

/** How long past its flag an engine is waited for, so that a late one need not be restarted. */
const OVERTIME_MS = 2000;

/** A clock for the game, or a limit for each move. The hover, the board and the review have only the second kind. */
export type Pace =
  | { readonly baseMs: number; readonly incrementMs: number }
  | { readonly nodes: number }
  | { readonly movetimeMs: number };

export interface Contestant {
  readonly program: UciProgram;
  readonly options: OptionValues;
  readonly pace: Pace;
}

export interface Reply {
  readonly move: string;
  readonly elapsedMs: number;
  /** From the mover's side. */
  readonly score?: Score;
  readonly depth?: number;
}

/** The engine gave no move in the time that it had. */
export class NoAnswer extends Error {}

function limitOf(pace: Pace): string | undefined {
  if ('nodes' in pace) return `nodes ${pace.nodes} depth ${UNREACHED_DEPTH}`;
  return 'movetimeMs' in pace ? `movetime ${pace.movetimeMs}` : undefined;
}

/** An engine at the board. Its moves are passed on unchecked: judging them is the referee's job. */
export class Player {
  private session: UciSession | undefined;

  constructor(readonly contestant: Contestant) {}

  get name(): string {
    return this.session?.name ?? this.contestant.program.path;
  }

  /** Starts the engine again if the last game was the end of it. */
  async newGame(): Promise<void> {
    if (!this.session || this.session.process.failure) {
      this.session = new UciSession(this.contestant.program);
      await this.session.greet();
      this.session.prefer('OwnBook', false);
      for (const [name, value] of Object.entries(this.contestant.options)) this.session.set(name, value);
    }
    this.session.process.send('ucinewgame');
    await this.session.synchronize();
  }

  /** `clocks` is the `wtime ... binc ...` part of `go`, and `remainingMs` is this player's share of it. */
  async move(position: string, clocks: string, remainingMs: number): Promise<Reply> {
    const { session } = this;
    if (!session) throw new Error('A player must begin a game before it moves.');
    const { pace } = this.contestant;
    const nodes = 'nodes' in pace ? pace.nodes : undefined;
    let hung = false;
    const timer = setTimeout(
      () => {
        hung = true;
        session.process.fail('gave no move.');
      },
      'baseMs' in pace ? remainingMs + OVERTIME_MS : UNCLOCKED_TIMEOUT_MS,
    );
    let lastScored = '';
    const startedAt = performance.now();
    session.process.send(position, `go ${limitOf(pace) ?? clocks}`);
    try {
      return await session.read((line) => {
        if (line.includes(' score ')) lastScored = line;
        // For engines that ignore a node limit.
        if (nodes && Number(/ nodes (\d+)/.exec(line)?.[1]) > nodes) session.process.send('stop');
        if (!line.startsWith('bestmove')) return undefined;
        const elapsedMs = performance.now() - startedAt;
        const { score, depth } = parseInfo(lastScored) ?? {};
        return { move: wordsOf(line)[1] ?? '', elapsedMs, score, depth };
      });
    } catch (error) {
      throw hung ? new NoAnswer() : error;
    } finally {
      clearTimeout(timer);
    }
  }

  async leave(): Promise<void> {
    await this.session?.process.close();
  }
}
