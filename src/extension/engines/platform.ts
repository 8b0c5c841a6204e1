import type { Folder } from '../../analysis/reviewer/store';
import type { CountingEngine } from '../../analysis/suite/run';
import type { ProgressFiles } from '../../collection/practice/stored';
import type { Engine } from '../../engine/engine';
import type { Workers } from '../../engine/threads/protocol';
import type { OptionValues } from '../../engine/uci/option';

/** A UCI program, as the settings give it. */
export interface ProgramSettings {
  readonly path: string;
  readonly options?: OptionValues;
  readonly threads?: number;
  readonly hashMb?: number;
}

/** The ways to find and run other engines. */
export interface Programs {
  /** The paths of the well-known engines on this machine. */
  find(): Promise<string[]>;
  /** The full path that a setting means, or the bare name of a program on PATH. One with arguments stays as it is. */
  resolve(setting: string): string;
  create(settings: ProgramSettings): CountingEngine & { identify(): Promise<string> };
  batchFactory(settings: ProgramSettings): () => Engine;
  /** Plain data that tells it from any other engine. */
  describe(settings: ProgramSettings): Promise<unknown>;
}

/** All that differs between the desktop and a browser. */
export interface Platform {
  readonly workers: Workers;
  /** Start the worker that indexes the workspace. Its messages are birpc's, and pass through unread. */
  readonly indexWorkers: Workers;
  /** Whether that worker can read files by their paths. */
  readonly hasDisk: boolean;
  readonly cores: number;
  readonly reviewFolder: Folder;
  readonly progressFiles: ProgressFiles;
  /** Absent in a browser, which cannot start a process. */
  readonly programs?: Programs;
  /** The variables of the process. A browser has none. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** Resolves with what to tell the user. Absent in a browser. */
  readonly setUpMergeDriver?: (folder: string) => Promise<string>;
}

/** The last part of a path, whichever system wrote it. */
export const programName = (path: string): string => path.replace(/^.*[/\\]/, '');
