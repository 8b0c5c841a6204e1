import * as vscode from 'vscode';
import { ALGORITHMS, type Algorithm } from '../../engine/engine';
import { clamp, MAX_HASH_MB, MAX_THREADS } from '../../engine/limits';
import type { OptionValues } from '../../engine/uci/option';
import type { Platform } from './platform';

/** Beyond this, more threads heat the room faster than they improve an analysis. */
const MAX_AUTOMATIC_THREADS = 8;

export interface EngineSettings {
  /** Absent for the built-in engine, and always in a browser. */
  readonly enginePath?: string;
  readonly options: OptionValues;
  readonly threads: number;
  readonly hashMb: number;
  readonly algorithm: Algorithm;
}

/** settings.json can hold anything, so a value that is out of range or of the wrong type gives way to a sound one. */
export function readEngineSettings({ cores, programs }: Platform): EngineSettings {
  const settings = vscode.workspace.getConfiguration('plyline');
  const count = (key: string, max: number): number => clamp(Math.floor(Number(settings.get(key))) || 0, 0, max);
  const options = settings.get<unknown>('engine.options');
  const path = unquoted(settings.get('engine.path'));
  return {
    enginePath: path ? programs?.resolve(path) : undefined,
    options: typeof options === 'object' ? { ...options } : {},
    threads: count('engine.threads', MAX_THREADS) || clamp(cores - 1, 1, MAX_AUTOMATIC_THREADS),
    hashMb: count('engine.hash', MAX_HASH_MB) || (settings.inspect<number>('engine.hash')?.defaultValue ?? 1),
    algorithm: ALGORITHMS.find((name) => name === settings.get('algorithm')) ?? 'selective',
  };
}

/** Windows copies paths in quotes. */
const unquoted = (setting: unknown): string =>
  typeof setting === 'string' ? setting.trim().replace(/^"([^"]*)"$/, '$1') : '';
