import { availableParallelism, homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import * as vscode from 'vscode';
import { ALGORITHMS, type Algorithm } from '../../engine/engine';
import { clamp, MAX_HASH_MB, MAX_THREADS } from '../../engine/limits';
import type { OptionValues } from '../../engine/uci/option';

/** Beyond this, more threads heat the room faster than they improve an analysis. */
const MAX_AUTOMATIC_THREADS = 8;

export interface EngineSettings {
  /** Absent for the built-in engine. */
  readonly enginePath?: string;
  readonly options: OptionValues;
  readonly threads: number;
  readonly hashMb: number;
  readonly algorithm: Algorithm;
}

/** settings.json can hold anything, so a value that is out of range or of the wrong type gives way to a sound one. */
export function readEngineSettings(): EngineSettings {
  const settings = vscode.workspace.getConfiguration('plyline');
  const count = (key: string, max: number): number => clamp(Math.floor(Number(settings.get(key))) || 0, 0, max);
  const options = settings.get<unknown>('engine.options');
  return {
    enginePath: programPath(settings.get('engine.path')),
    options: typeof options === 'object' ? { ...options } : {},
    threads: count('engine.threads', MAX_THREADS) || clamp(availableParallelism() - 1, 1, MAX_AUTOMATIC_THREADS),
    hashMb: count('engine.hash', MAX_HASH_MB) || (settings.inspect<number>('engine.hash')?.defaultValue ?? 1),
    algorithm: ALGORITHMS.find((name) => name === settings.get('algorithm')) ?? 'selective',
  };
}

/** A relative path starts from the home folder, never from a workspace. Windows copies paths in quotes. */
function programPath(setting: unknown): string | undefined {
  const path = typeof setting === 'string' ? setting.trim().replace(/^"(.*)"$/, '$1') : '';
  if (path === '') return undefined;
  return basename(path) === path ? path : resolve(homedir(), path.replace(/^~[/\\]/, ''));
}
