// The entry of the editor's index worker in Node.js, where it reads files by itself and shares the command line's cache.

import { existsSync, realpathSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { type SourceOptions, serveIndex } from '../../collection/workspace-index';
import { isEncoding } from '../files/decode';
import { readText } from '../files/input';
import { IndexedFile, stateOf } from './indexed-file';

const MAX_NOTE_LENGTH = 50e6;

const usable = ({ letters, encoding }: SourceOptions): SourceOptions => ({
  letters,
  encoding: encoding && isEncoding(encoding) ? encoding : undefined,
});

serveIndex(
  { post: (data) => parentPort?.postMessage(data), on: (receive) => parentPort?.on('message', receive) },
  {
    stateOf,
    realPathOf: (path) => (existsSync(path) ? realpathSync.native(path) : path),
    openGames: (path, options) => new IndexedFile(path, usable(options)),
    readText: (path, options) => readText(path, MAX_NOTE_LENGTH, usable(options)),
  },
);
