import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix, sep } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../tools/script';

/** A folder may import those before it. */
const LAYERS = ['core', 'chess', 'engine', 'pgn', 'analysis', 'node', 'extension', 'webview', 'cli'];
const FRONTS = ['extension', 'webview', 'cli'];
const USE_NODE = ['node', 'extension', 'cli'];
const BOARD_MESSAGES = 'extension/board/messages';

const IMPORT = /^(?:import|export)\s+(type\s+)?(?:[^'";=]*?\sfrom\s+)?'([^']+)'|\b(?:import|require)\('([^']+)'\)/gm;

/** Why `file`, a path under src/, may not import `specifier`. */
function objection(file: string, specifier: string, typesOnly: boolean): string | undefined {
  const [from = ''] = file.split('/');
  if (specifier === 'vscode') return from === 'extension' ? undefined : 'only extension/ uses the editor';
  if (isBuiltin(specifier)) return USE_NODE.includes(from) ? undefined : 'this folder must run in a browser';
  if (/^chess(ops|ground)\b/.test(specifier)) return 'nothing under the GPL is shipped';
  if (!/^[.#]/.test(specifier)) return undefined;

  const target = specifier.startsWith('#') ? specifier.slice(1) : posix.join(posix.dirname(file), specifier);
  const [to = ''] = target.split('/');
  if (to === from || target === '../package.json') return undefined;
  if (from === 'webview') {
    const isShared = to === 'chess' || target === BOARD_MESSAGES;
    return isShared && typesOnly ? undefined : 'the webview shares only types with the host';
  }
  if (!LAYERS.includes(to)) return 'it is outside src/';
  return LAYERS.indexOf(to) > LAYERS.indexOf(from) || FRONTS.includes(to) ? 'imports point up the list' : undefined;
}

function objections(file: string, source: string): string[] {
  return [...source.matchAll(IMPORT)].flatMap(([, type, declared, called]) => {
    const specifier = declared ?? called ?? '';
    const reason = objection(file, specifier, type !== undefined);
    return reason ? `${file} imports ${specifier}, but ${reason}` : [];
  });
}

describe('the import rules', () => {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\/.*\.tsx?$/.test(path));

  it('name every folder of src/', () => {
    expect(new Set(files.map((file) => file.split('/')[0]))).toEqual(new Set(LAYERS));
  });

  it('hold in every file', () => {
    expect(files.flatMap((file) => objections(file, readFileSync(join(ROOT, 'src', file), 'utf8')))).toEqual([]);
  });

  it.each([
    ['chess/a.ts', "import type { Game } from '../pgn/game';"],
    ['pgn/deep/a.ts', "export { a } from '../../node/a';"],
    ['analysis/a.ts', "import {\n  readFile,\n} from 'node:fs';"],
    ['engine/a.ts', "const fs = await import('fs');"],
    ['node/a.ts', "import * as vscode from 'vscode';"],
    ['cli/a.ts', "import { log } from '../extension/log';"],
    ['webview/a.tsx', "import { Position } from '../chess/position';"],
    ['webview/a.tsx', "import type { Engine } from '../engine/engine';"],
    ['chess/a.ts', "import 'chessops/fen';"],
    ['cli/a.ts', "import { build } from '../../tools/build';"],
  ])('catch %s with %j', (file, source) => {
    expect(objections(file, source)).toHaveLength(1);
  });
});
