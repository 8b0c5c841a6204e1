import { clamp } from '../../engine/limits';
import { makeSetOption, type OptionValue, optionProblem, parseOption, type UciOption } from '../../engine/uci/option';
import { EngineProcess, type LineReader } from './process';

/** Generous, because an engine may load a large network or clear a large table. */
const DEFAULT_PATIENCE_MS = 15_000;

/** More than any banner or debug output that a working engine prints between two answers. */
const MAX_FOREIGN_LINES = 10_000;

const UCI_ANSWER = /^(id|option|uciok|readyok|info|bestmove)\b/;

export interface UciProgram {
  /** A path, or a name on PATH. It is started without a shell. */
  readonly path: string;
  readonly args?: readonly string[];
  /** How long the engine may take over an answer that is due at once. */
  readonly patienceMs?: number;
}

/** One run of a UCI program: the handshake, its options, and waiting for answers. */
export class UciSession {
  readonly process: EngineProcess;
  readonly patienceMs: number;
  /** What the engine calls itself. */
  name: string;

  /** Option names are case-insensitive, so both maps are keyed in lower case. */
  private readonly options = new Map<string, UciOption>();
  private readonly values = new Map<string, OptionValue>();

  constructor({ path, args, patienceMs = DEFAULT_PATIENCE_MS }: UciProgram) {
    this.process = new EngineProcess(path, args);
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
      if (++foreignLines > MAX_FOREIGN_LINES) this.process.fail('prints text without end, which is not UCI.');
      return undefined;
    });
  }

  private async ask<Result>(command: string, reader: LineReader<Result>): Promise<Result> {
    const hint = command === 'uci' ? ' Is it a UCI engine?' : '';
    const complaint = `did not answer "${command}" within ${this.patienceMs / 1000} s.${hint}`;
    const timer = setTimeout(() => this.process.fail(complaint), this.patienceMs);
    try {
      this.process.send(command);
      return await this.read(reader);
    } finally {
      clearTimeout(timer);
    }
  }
}
