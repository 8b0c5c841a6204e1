import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { basename, dirname, resolve } from 'node:path';
import spawn from 'cross-spawn';
import { EngineError } from '../../engine/engine';
import { publishTraffic } from './traffic';

const MAX_LINE_LENGTH = 100_000;
const QUIT_GRACE_MS = 500;
const QUOTED_LENGTH = 600;

/** Lines that say nothing about a failure. */
const ROUTINE_ANSWER = /^(id|option|info(?!\s+string))\b/;

/** Where process groups exist, an engine gets its own, so that a wrapper script's children end with it. */
const HAS_GROUPS = process.platform !== 'win32';

const running = new Set<EngineProcess>();
const killAll = (): void => running.forEach((engine) => void engine.kill());

/** Called with each line of output until it returns a result. It may throw. */
export type LineReader<Result> = (line: string) => Result | undefined;

/** A program that is spoken to line by line. Any failure kills it and rejects the read under way and all later ones. */
export class EngineProcess {
  readonly name: string;
  failure: EngineError | undefined;
  /** Whether it ended by itself. */
  hasExited = false;

  private readonly child: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<void>;
  private reader: { onLine(line: string): void; reject(error: unknown): void } | undefined;
  private partialLine = '';
  /** What it has said, on either stream, since it last finished an answer. */
  private remarks = '';

  constructor(path: string, args: readonly string[] = [], folder?: string) {
    this.name = basename(path);
    const isOnPath = this.name === path;
    // Engines look for their networks and books in their own folder.
    const cwd = isOnPath || args.length > 0 ? folder : dirname(resolve(path));
    try {
      // Node's own `spawn` refuses the .cmd and .bat scripts of Windows.
      const options = { cwd, detached: HAS_GROUPS, windowsHide: true };
      this.child = spawn(isOnPath ? path : resolve(path), args, options) as ChildProcessWithoutNullStreams;
    } catch (error) {
      throw startFailure(path, error as NodeJS.ErrnoException);
    }
    if (running.add(this).size === 1) process.on('exit', killAll);

    this.child.stdin.on('error', () => undefined); // The exit that follows says more than a broken pipe.
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => this.receive(text));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      publishTraffic(this.child.pid, '!', text);
      this.noteRemark(text);
    });
    this.child.on('exit', () => this.kill());
    this.ended = new Promise<EngineError>((end) => {
      this.child.on('error', (error) => end(startFailure(path, error)));
      this.child.on('close', (status, signal) => end(this.exitFailure(status, signal)));
    }).then((failure) => {
      this.hasExited = !this.failure;
      this.abandon(failure);
      if (running.delete(this) && running.size === 0) process.off('exit', killAll);
    });
  }

  send(...lines: string[]): void {
    if (this.failure) return;
    const text = `${lines.join('\n')}\n`;
    publishTraffic(this.child.pid, '>', text);
    this.child.stdin.write(text);
  }

  /** Output that arrives while nobody reads is dropped. */
  read<Result>(reader: LineReader<Result>): Promise<Result> {
    return new Promise((resolveRead, reject) => {
      if (this.failure) return reject(this.failure);
      const onLine = (line: string): void => {
        const result = reader(line);
        if (result === undefined) return;
        this.reader = undefined;
        resolveRead(result);
      };
      this.reader = { onLine, reject };
    });
  }

  /** A sentence to add to a message, where the engine may have given its own reason for failing. */
  get lastWords(): string {
    const words = `${this.remarks} ${this.partialLine.slice(0, QUOTED_LENGTH)}`.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    return words && ` Its last words: ${words}`;
  }

  /** Gives up on the engine. `what` continues "The engine NAME ...". */
  fail(what: string): EngineError {
    return this.abandon(new EngineError(`The engine ${this.name} ${what}`));
  }

  /** Asks it to quit, and kills it if it does not. */
  async close(): Promise<void> {
    this.send('stop', 'quit');
    this.failure ??= new EngineError('The engine has been shut down.');
    this.reader?.reject(this.failure);
    this.reader = undefined;
    const timer = setTimeout(() => this.abandon(new EngineError('The engine did not quit.')), QUIT_GRACE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  kill(): void {
    if (!running.has(this) || this.child.pid === undefined) return;
    try {
      process.kill(HAS_GROUPS ? -this.child.pid : this.child.pid, 'SIGKILL');
    } catch {
      // It has already gone.
    }
  }

  private abandon(failure: EngineError): EngineError {
    this.failure ??= failure;
    this.reader?.reject(this.failure);
    this.reader = undefined;
    if (this.child.exitCode === null && this.child.signalCode === null) this.kill();
    this.child.stdout.destroy();
    this.child.stderr.destroy();
    return this.failure;
  }

  private receive(text: string): void {
    const lines = (this.partialLine + text).split(/[\r\n]/);
    this.partialLine = lines.pop() ?? '';
    try {
      for (const line of lines.map((each) => each.trim()).filter(Boolean)) {
        publishTraffic(this.child.pid, '<', line);
        if (/^(uciok|readyok|bestmove)\b/.test(line)) this.remarks = '';
        else if (!ROUTINE_ANSWER.test(line)) this.noteRemark(`${line.replace(/^info\s+string/, '')}\n`);
        this.reader?.onLine(line);
      }
    } catch (error) {
      this.reader?.reject(error);
      this.fail('was stopped after an error.');
    }
    if (this.partialLine.length > MAX_LINE_LENGTH) this.fail('prints text without end, which is not UCI.');
  }

  private exitFailure(status: number | null, signal: NodeJS.Signals | null): EngineError {
    const how = signal ? `crashed (${signal})` : `exited unexpectedly with status ${status}`;
    return new EngineError(`The engine ${this.name} ${how}.${this.lastWords}`);
  }

  private noteRemark(text: string): void {
    if (!this.remarks.includes(text)) this.remarks = (this.remarks + text).slice(-QUOTED_LENGTH);
  }
}

function startFailure(path: string, error: NodeJS.ErrnoException): EngineError {
  const causes: Record<string, string> = {
    ENOENT: 'there is no such program',
    ENOTDIR: 'there is no such program',
    EACCES: 'it is not a program that you may run',
    ENOEXEC: 'it is not a program for this machine',
  };
  return new EngineError(`Cannot start the engine ${path}: ${causes[error.code ?? ''] ?? error.message}.`);
}
