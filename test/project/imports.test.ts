import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, posix, sep } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../tools/script';

/** A folder may import those before it. */
const LAYERS = [
  ...['core', 'text', 'chess', 'pgn', 'engine', 'analysis', 'language', 'collection', 'export', 'board'],
  ...['node', 'extension', 'webview', 'cli'],
];
const FRONTS = ['extension', 'webview', 'cli'];
const LIBRARY = 'index.ts';
const USE_NODE = ['node', 'extension', 'cli'];
const MAX_FILES_IN_A_FOLDER = 17;

const IMPORT = /^(?:import|export)\s+(type\s+)?(?:[^'";=]*?\sfrom\s+)?'([^']+)'|\b(?:import|require)\('([^']+)'\)/gm;

/** Why `file`, a path under src/, may not import `specifier`. */
function objection(file: string, specifier: string, typesOnly: boolean): string | undefined {
  const [from = ''] = file.split('/');
  if (file === LIBRARY)
    return FRONTS.some((front) => specifier.startsWith(`./${front}/`)) ? 'it is a front itself' : undefined;
  if (specifier === 'vscode') return from === 'extension' ? undefined : 'only extension/ uses the editor';
  if (isBuiltin(specifier)) return USE_NODE.includes(from) ? undefined : 'this folder must run in a browser';
  if (/^chess(ops|ground)\b/.test(specifier)) return 'nothing under the GPL is shipped';
  if (!/^[.#]/.test(specifier)) return undefined;

  const target = specifier.startsWith('#') ? specifier.slice(1) : posix.join(posix.dirname(file), specifier);
  const [to = ''] = target.split('/');
  if (to === from || target === '../package.json') return undefined;
  if (from === 'webview') {
    const isShared = to === 'chess' || to === 'board';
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

type Imports = Map<string, string[]>;

/** The files that lead back to themselves, through types too. */
function inCircles(imports: Imports): string[] {
  return [...imports.keys()].filter((file) => {
    const reached = new Set(imports.get(file));
    for (const other of reached) for (const next of imports.get(other) ?? []) reached.add(next);
    return reached.has(file);
  });
}

function importsOf(files: string[]): Imports {
  return new Map(
    files.map((file) => {
      const specifiers = [...sourceOf(file).matchAll(IMPORT)].map(([, , declared, called]) => declared ?? called ?? '');
      const local = specifiers.filter((specifier) => specifier.startsWith('.'));
      return [file.replace(/\.tsx?$/, ''), local.map((specifier) => posix.join(posix.dirname(file), specifier))];
    }),
  );
}

const sourceOf = (file: string) => readFileSync(join(ROOT, 'src', file), 'utf8');

describe('the import rules', () => {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\/.*\.tsx?$/.test(path));

  it('name every folder of src/', () => {
    expect(new Set(files.map((file) => file.split('/')[0]))).toEqual(new Set(LAYERS));
  });

  it('hold in every file', () => {
    expect([...files, LIBRARY].flatMap((file) => objections(file, sourceOf(file)))).toEqual([]);
  });

  it("leave no circle but the search's own recursion", () => {
    const circular = inCircles(importsOf(files));
    expect(circular).toContain('core/search/search');
    expect(circular.filter((file) => !file.startsWith('core/search/'))).toEqual([]);
  });

  it('keep every folder small enough to take in at a glance', () => {
    const folders = files.map((file) => posix.dirname(file));
    const isCrowded = (folder: string) => folders.filter((other) => other === folder).length > MAX_FILES_IN_A_FOLDER;
    expect([...new Set(folders)].filter(isCrowded)).toEqual([]);
  });

  it('give each folder of tests a folder of source to mirror', () => {
    const folders = readdirSync(join(ROOT, 'test'), { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.test.ts') && !/^(editor|project|tools)\b/.test(path))
      .map((path) => dirname(path));
    expect(folders.length).toBeGreaterThan(50);
    expect(folders.filter((folder) => !existsSync(join(ROOT, 'src', folder)))).toEqual([]);
  });

  it.each([
    ['chess/a.ts', "import type { Game } from '../pgn/game';"],
    ['pgn/deep/a.ts', "export { a } from '../../node/a';"],
    ['analysis/a.ts', "import {\n  readFile,\n} from 'node:fs';"],
    ['engine/a.ts', "const fs = await import('fs');"],
    ['board/a.ts', "import * as vscode from 'vscode';"],
    ['language/a.ts', "import { Session } from '../board/session';"],
    ['text/a.ts', "import type { Color } from '../chess/piece';"],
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
