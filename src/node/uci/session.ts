import { clamp } from '../../engine/limits';
import { makeSetOption, type OptionValue, optionProblem, parseOption, type UciOption } from '../../engine/uci/option';
import { type Divide, parseDivideLine } from '../../engine/uci/perft';
import { parseCommand } from './command';
import { EngineProcess, type LineReader } from './process';

const DEFAULT_PATIENCE_MS = 15_000;

/**
 * How many times its patience an engine gets where it may be loading a network. The protocol gives it `isready` for
 * that, and Leela can take minutes there to tune itself; but some load as they start, or with their first search.
 */
const LOADING_FACTOR = { uci: 4, isready: 20, go: 3 };

/** More than any banner or debug output that a working engine prints between two answers. */
const MAX_FOREIGN_LINES = 10_000;

const ENDLESS = 'prints text without end, which is not UCI.';

const UCI_ANSWER = /^(id|option|uciok|readyok|info|bestmove)\b/;

export interface UciProgram {
  /** A path, or a name on PATH. Unless `args` is given, arguments may follow it. It is started without a shell. */
  readonly path: string;
  readonly args?: readonly string[];
  /** Where relative paths start. By default the current folder. */
  readonly folder?: string;
  /** How long the engine may take over an answer that is due at once. */
  readonly patienceMs?: number;
}

/** One run of a UCI program: the handshake, its options, and waiting for answers. */
export class UciSession {
  readonly process: EngineProcess;
  readonly patienceMs: number;
  isSearching = false;
  hasSearched = false;
  /** Whether it has moved without a word of its search. */
  isTaciturn = false;
  /** What the engine calls itself. */
  name: string;

  /** Option names are case-insensitive, so both maps are keyed in lower case. */
  private readonly options = new Map<string, UciOption>();
  private readonly values = new Map<string, OptionValue>();

  constructor({ path, args, folder, patienceMs = DEFAULT_PATIENCE_MS }: UciProgram) {
    const command = args ? { path, args } : parseCommand(path, folder);
    this.process = new EngineProcess(command.path, command.args, folder);
    this.patienceMs = patienceMs;
    this.name = this.process.name;
  }

  async greet(): Promise<void> {
    await this.ask('uci', (line) => {
      const option = parseOption(line);
      if (option) this.options.set(option.name.toLowerCase(), option);
      if (line.startsWith('id name ')) this.name = line.slice('id name '.length).trim();
      return line === 'uciok' || undefined;
    });
  }

  /** Resolves once the engine has dealt with all that it was sent. Whatever it prints until then is dropped. */
  async synchronize(): Promise<void> {
    await this.ask('isready', (line) => line === 'readyok' || undefined);
  }

  option(name: string): UciOption | undefined {
    return this.options.get(name.toLowerCase());
  }

  /** Sets an option that the user named. A wrong name or value is an error. */
  set(name: string, value: OptionValue): void {
    const option = this.option(name);
    if (!option) {
      const known = [...this.options.values()].map((each) => each.name).join(', ') || 'none';
      throw this.process.fail(`has no option "${name}". Its options: ${known}.`);
    }
    const problem = optionProblem(option, value);
    if (problem) throw this.process.fail(`cannot take that value: its option "${option.name}" ${problem}.`);
    if (this.values.get(name.toLowerCase()) !== value) this.process.send(makeSetOption(option, value));
    this.values.set(name.toLowerCase(), value);
  }

  /** Sets an option if the engine has it, as near to `value` as it allows. */
  prefer(name: string, value: number | boolean): void {
    const option = this.option(name);
    if (!option) return;
    const nearest = typeof value === 'number' ? clamp(value, option.min ?? value, option.max ?? value) : value;
    if (!optionProblem(option, nearest)) this.set(name, nearest);
  }

  /** Like the process's `read`, for the lines that are UCI. */
  read<Result>(reader: LineReader<Result>): Promise<Result> {
    let foreignLines = 0;
    return this.process.read((line) => {
      if (UCI_ANSWER.test(line)) return reader(line);
      if (++foreignLines > MAX_FOREIGN_LINES) this.process.fail(ENDLESS);
      return undefined;
    });
  }

  /** The engine's answer to `go perft`, which is no part of the protocol but a custom. A deep count has no deadline. */
  async divide(depth: number): Promise<Divide> {
    const unknown = 'does not know "go perft", so its moves cannot be counted.';
    const counts: Divide[number][] = [];
    const read = this.process.read((line) => {
      if (/^(bestmove|info\b.*\b(score|currmove)|(info string )?(unknown|error))\b/i.test(line))
        this.process.fail(unknown);
      const parsed = parseDivideLine(line);
      if (typeof parsed === 'object' && counts.push(parsed) > MAX_FOREIGN_LINES) this.process.fail(ENDLESS);
      return parsed === 'total' ? counts : undefined;
    });
    this.process.send(`go perft ${depth}`);
    return depth === 1 ? this.within(this.patienceMs, unknown, read) : read;
  }

  /** The patience for the start of a search. */
  get searchPatienceMs(): number {
    return this.patienceMs * (this.hasSearched ? 1 : LOADING_FACTOR.go);
  }

  private ask<Result>(command: 'uci' | 'isready', reader: LineReader<Result>): Promise<Result> {
    const waitMs = this.patienceMs * (this.hasSearched ? LOADING_FACTOR.uci : LOADING_FACTOR[command]);
    const hint = command === 'uci' ? ' Is it a UCI engine?' : '';
    this.process.send(command);
    return this.within(waitMs, `did not answer "${command}" within ${waitMs / 1000} s.${hint}`, this.read(reader));
  }

  private within<Result>(waitMs: number, complaint: string, answer: Promise<Result>): Promise<Result> {
    const timer = setTimeout(() => this.process.fail(complaint + this.process.lastWords), waitMs);
    return answer.finally(() => clearTimeout(timer));
  }
}
