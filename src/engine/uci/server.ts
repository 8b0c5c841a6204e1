import { makeFen } from '../../chess/fen/fen';
import { parsePositionText } from '../../chess/fen/position-text';
import { currentPosition, type History } from '../../chess/history';
import { opposite } from '../../chess/piece';
import { Position } from '../../chess/position';
import { makeScore } from '../../chess/score';
import { makeSquare } from '../../chess/square';
import { makeTextBoard } from '../../chess/text-board';
import { answerGo, answerPerft, type ServedEngine } from './answer-go';
import { endsByItself, type GoCommand, parseGo } from './go';
import { wordsOf } from './option';
import { declareOptions, parseSetOption, type ServerOptions } from './server-options';

const COMMANDS = ['uci', 'debug', 'isready', 'setoption', 'ucinewgame', 'position', 'go', 'stop', 'ponderhit', 'quit'];

/** Stockfish's commands for people. They count only as a line's first word. */
const EXTRAS = ['d', 'eval'];

export interface ServerHost {
  readonly version: string;
  readonly defaults: ServerOptions;
  createEngine(settings: { threads: number; hashMb: number }): ServedEngine;
  write(line: string): void;
}

/** The engine's side of UCI. Work is done in the order asked, while `stop` and `isready` are answered at once. */
export class UciServer {
  private options: ServerOptions;
  private engine: ServedEngine | undefined;
  /** Absent after a `position` that could not be read, so that no move is given for the wrong position. */
  private game: History | undefined = { start: Position.start(), moves: [] };
  private isNewGame = false;
  private work: Promise<void> = Promise.resolve();
  private readonly searches = new Map<AbortController, GoCommand>();

  constructor(private readonly host: ServerHost) {
    this.options = host.defaults;
  }

  /** Returns false after `quit`. */
  receive(text: string): boolean {
    // The protocol asks an engine to skip unknown words before a command.
    const words = wordsOf(text);
    const command = words.find((word, index) => COMMANDS.includes(word) || (index === 0 && EXTRAS.includes(word)));
    const line = words.slice(words.indexOf(command ?? '')).join(' ');
    if (command === 'uci') this.identify();
    else if (command === 'isready') this.answerReady();
    else if (command === 'setoption') this.setOption(line);
    else if (command === 'ucinewgame') this.isNewGame = true;
    else if (command === 'position') this.setPosition(line);
    else if (command === 'go') this.go(line);
    else if (command === 'd') this.describe();
    else if (command === 'eval') this.evaluate();
    else if (command === 'stop' || command === 'ponderhit' || command === 'quit') this.stop(command);
    else if (!command && words[0]) this.say(`Unknown command "${words[0].slice(0, 40)}".`);
    return command !== 'quit';
  }

  /** At the end of the input a search with a limit is finished, so that commands can be piped in. */
  async close(): Promise<void> {
    for (const [controller, go] of this.searches) if (!endsByItself(go)) controller.abort();
    await this.work;
    await this.engine?.dispose();
  }

  private identify(): void {
    const { version, defaults, write } = this.host;
    const lines = [`id name Plyline ${version}`, 'id author the Plyline authors', ...declareOptions(defaults), 'uciok'];
    for (const line of lines) write(line);
  }

  /** Starting the engine now keeps that time off the clock. */
  private answerReady(): void {
    if (this.searches.size === 0) {
      const engine = this.currentEngine();
      this.enqueue(() => engine.warmUp());
      this.enqueue(async () => this.host.write('readyok'));
    } else this.host.write('readyok');
  }

  private setOption(line: string): void {
    const parsed = parseSetOption(line);
    if ('error' in parsed) this.say(parsed.error);
    const { engine, options: before } = this;
    if ('change' in parsed) this.options = { ...before, ...parsed.change };
    if (engine && (this.options.Hash !== before.Hash || this.options.Threads !== before.Threads)) {
      this.engine = undefined;
      this.enqueue(() => engine.dispose());
    }
  }

  private setPosition(line: string): void {
    const parsed = parsePositionText(line, { chess960: this.options.UCI_Chess960 });
    this.game = 'error' in parsed ? undefined : parsed;
    if ('error' in parsed) this.say(parsed.error);
  }

  private go(line: string): void {
    const { game, isNewGame: fresh, options } = this;
    if (!game) {
      this.enqueue(async () => this.host.write('bestmove 0000'));
      return;
    }
    const go = parseGo(line, currentPosition(game));
    const engine = this.currentEngine();
    const controller = new AbortController();
    if (go.perft === undefined) this.isNewGame = false;
    this.searches.set(controller, go);
    const answer = go.perft === undefined ? answerGo : answerPerft;
    this.enqueue(() =>
      answer(engine, { game, go, options, fresh }, controller, this.host.write).finally(() =>
        this.searches.delete(controller),
      ),
    );
  }

  private describe(): void {
    this.withPosition(async (position) => {
      const checkers = position.attackersOf(position.kingSquare(position.turn), opposite(position.turn));
      return `${makeTextBoard(position)}\n\nFen: ${makeFen(position)}\nCheckers: ${checkers.map(makeSquare).join(' ')}`;
    });
  }

  private evaluate(): void {
    const engine = this.currentEngine();
    this.withPosition(async (start) => {
      const [line] = (await engine.search({ start, moves: [], limits: { depth: 0 } })).lines;
      return `Final evaluation: ${line ? `${makeScore(line.score)} (white side)` : 'none (the game is over)'}`;
    });
  }

  private withPosition(answer: (position: Position) => Promise<string>): void {
    const { game } = this;
    this.enqueue(async () => {
      if (game) this.host.write(await answer(currentPosition(game)));
      else this.say('There is no position, as the last one could not be read.');
    });
  }

  /** Scripts send `quit` straight after `go perft`, and expect the count. */
  private stop(command: string): void {
    for (const [controller, { perft }] of this.searches)
      if (perft === undefined || command === 'stop') controller.abort();
  }

  private currentEngine(): ServedEngine {
    this.engine ??= this.host.createEngine({ threads: this.options.Threads, hashMb: this.options.Hash });
    return this.engine;
  }

  private enqueue(task: () => Promise<void>): void {
    this.work = this.work.then(task).catch((error: Error) => this.say(error.message));
  }

  private say(message: string): void {
    this.host.write(`info string ${message.replace(/[\s\p{Cc}]+/gu, ' ')}`);
  }
}
